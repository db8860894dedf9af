#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/documents/documents.h"
#include "client/render/plan.h"
#include "client/render/words.h"
#include "common/planning/architecture.h"
#include "common/planning/rounds.h"
#include "common/planning/setting_values.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

constexpr int kCommandWidth = 120;

std::string Data(const v1::Data& data) {
  if (!data.has_train()) return "";
  const std::string named = data.name().empty() ? "" : " " + data.name();
  const std::string tokenizer = absl::StrCat(" (tokenizer: ", DescribeTokenizer(data), "). ");
  if (!data.has_classification()) {
    return absl::StrCat("The corpus", named, " had ", FormatThousands(data.train().token_count()),
                        " training and ", FormatThousands(data.valid().token_count()),
                        " validation tokens", tokenizer);
  }
  const v1::Classification& task = data.classification();
  std::string text =
      absl::StrCat("The data", named, " had ", FormatThousands(data.train().example_count()),
                   " training and ", FormatThousands(data.valid().example_count()),
                   " validation examples in ", task.labels_size(), " classes", tokenizer);
  if (task.majority_share() > 0) {
    absl::StrAppendFormat(&text, "The most common label made up %.1f%% of the validation set. ",
                          100 * task.majority_share());
  }
  if (task.test_majority_share() > 0) {
    absl::StrAppendFormat(
        &text, "The test set had %s examples, whose most common label made up %.1f%%. ",
        FormatThousands(data.test().example_count()), 100 * task.test_majority_share());
  }
  if (task.corrupted().empty()) return text;
  return absl::StrCat(text, "Every model was also scored on the same copies of that set",
                      data.has_test() ? " and of the test set" : "", " with ",
                      DescribeCorruption(task),
                      " corruption; accuracy_slope is the least-squares slope of accuracy against "
                      "the rate, the clean point included. ");
}

std::string InWords(const Setting& setting, const std::string& value, bool classifies) {
  std::string_view phrase = setting.phrase;
  if (classifies && !setting.phrase_for_classifiers.empty()) {
    phrase = setting.phrase_for_classifiers;
  }
  if (value == "0" && !setting.phrase_at_zero.empty()) phrase = setting.phrase_at_zero;
  if (absl::StrContains(value, "epoch") || absl::StrContains(value, "flops")) {
    absl::ConsumeSuffix(&phrase, " tokens");
  }
  return absl::StrReplaceAll(phrase, {{"{}", absl::StrReplaceAll(value, {{",", ", "}})}});
}

// The settings that all cells of the built-in families share, defaults included.
std::string SharedSettings(const v1::SweepSpec& spec) {
  if (!HasBuiltIn(spec)) return "";
  const bool classifies = spec.data().has_classification();
  std::vector<std::string> phrases;
  for (const Setting& setting : AllSettings()) {
    const auto tunes = [&](const v1::Architecture& entry) {
      return HasRange(RangesOf(spec, entry), std::string(setting.name));
    };
    const auto tuned_count = std::ranges::count_if(spec.architectures(), tunes);
    if (tuned_count > 0 && tuned_count == spec.architectures_size()) continue;
    std::optional<SettingValue> value;
    if (const auto given = spec.recipe().fields().find(setting.name);
        given != spec.recipe().fields().end()) {
      if (auto read = ReadSetting(setting, given->second); read.ok()) value = *std::move(read);
    } else if (!setting.only_if &&
               std::ranges::count(spec.grid(), setting.name, &v1::Axis::name) == 0) {
      value = DefaultOf(setting, classifies);
    }
    if (!value) continue;
    phrases.push_back(InWords(setting, value->text, classifies) +
                      (tuned_count > 0 ? " where that was not tuned" : ""));
  }
  return absl::StrCat(
      HasCommands(spec) ? "The built-in families were trained with AdamW" : "Training used AdamW",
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
  std::string data;
  for (const v1::Data* each : DataSetsOf(spec)) data += Data(*each);
  return absl::StrCat(data, SharedSettings(spec), Commands(spec));
}

}  // namespace fairsweep
