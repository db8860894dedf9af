#include "client/documents/training_methods.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/render/display.h"
#include "client/render/setup.h"
#include "client/render/words.h"
#include "common/planning/command.h"
#include "common/planning/grid.h"

namespace fairsweep {
namespace {

constexpr int kCommandWidth = 120;

std::string Data(const v1::Data& data) {
  if (!data.has_train()) return "";
  const std::string tokenizer = absl::StrCat(" (tokenizer: ", DescribeTokenizer(data), "). ");
  if (!data.has_classification()) {
    return absl::StrCat("The corpus had ", FormatThousands(data.train().token_count()),
                        " training and ", FormatThousands(data.valid().token_count()),
                        " validation tokens", tokenizer);
  }
  const v1::Classification& task = data.classification();
  std::string text =
      absl::StrCat("The data had ", FormatThousands(data.train().example_count()), " training and ",
                   FormatThousands(data.valid().example_count()), " validation examples in ",
                   task.labels_size(), " classes", tokenizer);
  if (task.majority_share() > 0) {
    absl::StrAppendFormat(&text, "The most common label made up %.1f%% of the validation set. ",
                          100 * task.majority_share());
  }
  if (task.corrupted().empty()) return text;
  return absl::StrCat(text, "Every model was also scored on the same copies of that set with ",
                      DescribeCorruption(task),
                      " corruption; accuracy_slope is the least-squares slope of accuracy against "
                      "the rate, the clean point included. ");
}

std::string InWords(const std::string& setting, const std::string& value, bool classifies) {
  static constexpr auto kPhrases = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"budget", "a budget of {} tokens"},
       {"context", "a context of {} tokens"},
       {"batch", "batches of {} sequences"},
       {"lr", "a peak learning rate of {}"},
       {"lr_curve", "a {} learning-rate curve"},
       {"final_lr_ratio", "a final rate of {} times the peak"},
       {"warmup", "warm-up over {} of the steps"},
       {"betas", "β = ({})"},
       {"weight_decay", "weight decay {}"},
       {"clip", "gradients clipped to norm {}"},
       {"precision", "{} precision"},
       {"stage2_lr", "a second-stage rate of {}"}});
  if (setting == "clip" && value == "0") return "no gradient clipping";
  if (setting == "budget" && absl::StrContains(value, "epoch")) return "a budget of " + value;
  if (classifies && setting == "batch") return absl::StrCat("batches of ", value, " examples");
  if (classifies && setting == "context") return absl::StrCat("examples cut to ", value, " tokens");
  for (const auto& [name, phrase] : kPhrases) {
    if (name != setting) continue;
    return absl::StrReplaceAll(phrase, {{"{}", absl::StrReplaceAll(value, {{",", ", "}})}});
  }
  return absl::StrCat(setting, " ", value);
}

// As the planner fills them in, since some depend on the task.
std::map<std::string, std::string> Defaults(const v1::Data& data) {
  v1::SweepSpec bare;
  *bare.mutable_data() = data;
  (*bare.mutable_recipe()->mutable_fields())["budget"] = TextValue("1");  // Which has none.
  std::vector<std::string> notes;
  const absl::StatusOr<Grid> grid = Grid::Read(bare, notes);
  if (!grid.ok()) return {};
  std::map<std::string, std::string> defaults;
  const std::vector<GridPoint> points = grid->Points(/*for_command=*/false);
  for (const auto& [name, value] : points.front()) defaults[name] = value->text;
  defaults.erase("budget");
  return defaults;
}

// The settings that all cells of the built-in families share, defaults included.
std::string Recipe(const v1::SweepSpec& spec) {
  if (!HasBuiltIn(spec)) return "";
  std::map<std::string, std::string> shared = Defaults(spec.data());
  for (const v1::Axis& axis : spec.grid()) shared.erase(axis.name());
  std::vector<std::string> phrases;
  for (const Setting& setting : AllSettings()) {
    const auto given = spec.recipe().fields().find(setting.name);
    if (given != spec.recipe().fields().end()) {
      if (const auto value = setting.read(given->second); value.ok()) {
        shared[setting.name] = value->text;
      }
    }
    if (!shared.contains(setting.name)) continue;
    phrases.push_back(
        InWords(setting.name, shared[setting.name], spec.data().has_classification()));
  }
  return absl::StrCat(
      HasCommand(spec) ? "The built-in families were trained with AdamW" : "Training used AdamW",
      phrases.empty() ? "" : ", with ", InProse(phrases), ". ");
}

// What a program makes of its settings is not known, so they are named and not interpreted.
std::string Commands(const v1::SweepSpec& spec) {
  std::vector<std::string> commands;
  for (const v1::Architecture& entry : spec.architectures()) {
    if (entry.command().empty()) continue;
    const std::string line = EscapeControls(absl::StrJoin(entry.command(), " "));
    commands.push_back(absl::StrCat(entry.name(), " (", Truncate(line, kCommandWidth), ")"));
  }
  if (commands.empty()) return "";
  std::vector<std::string> settings;
  for (const auto& [name, given] : SortedFields(spec.recipe())) {
    if (const auto value = ReadFreeValue(given); value.ok()) {
      settings.push_back(absl::StrCat(name, " = ", value->text));
    }
  }
  return absl::StrCat("Our own ", commands.size() == 1 ? "program" : "programs", " trained ",
                      ListOf(commands), settings.empty() ? "" : ", given ", InProse(settings),
                      ". ");
}

}  // namespace

std::string DescribeTraining(const v1::SweepSpec& spec) {
  return absl::StrCat(Data(spec.data()), Recipe(spec), Commands(spec));
}

}  // namespace fairsweep
