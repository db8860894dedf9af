#include "client/sweep_file/wandb.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/sweep_file/python_source.h"
#include "client/sweep_file/shapes.h"
#include "client/sweep_file/sweep_file.h"
#include "client/sweep_file/wandb_parameters.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/environment.h"
#include "common/surroundings/invocation.h"
#include "common/surroundings/variables.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using WandbParameters = std::vector<WandbParameter>;

std::string TextAt(const Node* mapping, std::string_view key, std::string_view otherwise = "") {
  const Node* node = mapping == nullptr ? nullptr : FindGiven(*mapping, key);
  return node == nullptr ? std::string(otherwise) : node->text;
}

std::string YamlList(const std::vector<std::string>& items) {
  const auto format = [](std::string* out, const std::string& item) {
    out->append(YamlText(item));
  };
  return absl::StrCat("[", absl::StrJoin(items, ", ", format), "]");
}

// As ${args_json} has them, where a nested one is in a mapping of its own.
std::string JsonArgument(const WandbParameters& parameters) {
  nlohmann::json all = nlohmann::json::object();
  std::map<std::string, std::string> bare;
  for (const WandbParameter& parameter : parameters) {
    const std::string placeholder = absl::StrCat("{", parameter.key, "}");
    all[nlohmann::json::json_pointer(
        "/" + absl::StrReplaceAll(parameter.name, {{"~", "~0"}, {"/", "~1"}, {".", "/"}}))] =
        placeholder;
    if (!parameter.is_text) bare[absl::StrCat("\"", placeholder, "\"")] = placeholder;
  }
  return absl::StrReplaceAll(all.dump(), bare);
}

// What an item of W&B's `command` becomes.
absl::StatusOr<std::vector<std::string>> ExpandMacro(const std::string& item,
                                                     const WandbParameters& parameters,
                                                     const std::string& program) {
  if (item == "${env}") return std::vector<std::string>();
  if (item == "${args_json}") return std::vector{JsonArgument(parameters)};
  if (item == "${args_json_file}") return std::vector<std::string>{"wandb-arguments.json"};
  static const std::map<std::string, std::string> prefixes = {{"${args}", "--"},
                                                              {"${args_no_boolean_flags}", "--"},
                                                              {"${args_no_equals}", "--"},
                                                              {"${args_no_hyphens}", ""},
                                                              {"${args_append_hydra}", "+"},
                                                              {"${args_override_hydra}", "++"}};
  std::vector<std::string> words;
  if (const auto prefix = prefixes.find(item); prefix != prefixes.end()) {
    for (const WandbParameter& parameter : parameters) {
      const std::string option = prefix->second + parameter.name;
      const std::string value =
          absl::StrCat("{", parameter.key, parameter.needs_python ? "!s}" : "}");
      if (item == "${args_no_boolean_flags}" && parameter.has_boolean) {
        if (!parameter.is_boolean) {
          return absl::InvalidArgumentError(
              absl::StrCat(Quote(parameter.name),
                           " is a flag with some values and an option with others; keep one kind"));
        }
        words.push_back(absl::StrCat("{", parameter.key, "?", option, "}"));
      } else if (item == "${args_no_equals}") {
        words.insert(words.end(), {option, value});
      } else {
        words.push_back(absl::StrCat(option, "=", value));
      }
    }
    return words;
  }
  const bool has_python = !FindProgram("python", Environment()).empty();
  std::string word = absl::StrReplaceAll(
      item, {{"${interpreter}", has_python ? "python" : "python3"}, {"${program}", program}});
  constexpr std::string_view kVariable = "${envvar:";
  for (size_t start = 0; (start = word.find(kVariable, start)) != std::string::npos &&
                         absl::StrContains(word.substr(start), '}');) {
    const size_t size = word.find('}', start) + 1 - start;
    const std::string name = word.substr(start + kVariable.size(), size - kVariable.size() - 1);
    const std::optional<std::string> value = GetVariable(name.c_str());
    if (!value || !SecretsAmong({{name, *value}}).empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat("the value of ", name, " would be written into the new file, but it is ",
                       value ? "a secret" : "not set"));
    }
    word.replace(start, size, *value);
    start += value->size();
  }
  if (word.starts_with("${")) return absl::InvalidArgumentError("unknown macro " + Quote(word));
  return std::vector{word};
}

absl::StatusOr<std::vector<std::string>> ConvertCommand(const Node& root,
                                                        const WandbParameters& parameters,
                                                        const std::string& program) {
  const Node* given = FindGiven(root, "command");
  std::vector<std::string> items = {"${interpreter}", "${program}", "${args}"};
  if (given != nullptr) {
    items.clear();
    for (const Node& item : ItemsOf(*given)) items.push_back(item.text);
  }
  std::vector<std::string> command;
  if (std::ranges::count(items, "${args_json_file}") > 0) {
    command = {"sh", "-c", R"(printf %s "$0" > wandb-arguments.json && exec "$@")",
               JsonArgument(parameters)};
  }
  for (const std::string& item : items) {
    if (absl::StrContains(item, "${program}") && program.empty()) {
      return ErrorAt(root.line,
                     "it names no `program`; a sweep that Python starts becomes a `function`");
    }
    ASSIGN_OR_RETURN(
        const std::vector<std::string> words,
        At(given != nullptr ? *given : root, "command", ExpandMacro(item, parameters, program)));
    command.insert(command.end(), words.begin(), words.end());
  }
  return command;
}

std::string Section(std::string_view title,
                    const std::vector<std::pair<const WandbParameter*, std::string>>& entries) {
  std::string text = entries.empty() ? "" : absl::StrCat(title, ":\n");
  for (const auto& [parameter, value] : entries) {
    absl::StrAppend(&text, "  ", YamlText(parameter->key), ": ", value,
                    parameter->comment.empty() ? "" : "  # ", parameter->comment, "\n");
  }
  return text;
}

std::string ConvertTuning(const Node& root) {
  std::string text =
      "# The whole tuning is repeated in rounds, so that its luck is counted.\ntuning:\n";
  int cap = 0;
  const bool has_cap = absl::SimpleAtoi(TextAt(&root, "run_cap"), &cap) && cap > 0;
  absl::StrAppend(&text, "  trials: ", has_cap ? cap : 27, "  # In each round",
                  has_cap ? "; it was run_cap" : "", ".\n");
  if (absl::EqualsIgnoreCase(TextAt(&root, "method"), "bayes")) {
    text += "  sampler: tpe  # In place of W&B's Gaussian process.\n";
  }
  const Node* early = FindGiven(root, "early_terminate");
  if (early == nullptr) return text + "  halving: false\n";
  return text +
         "  # For early_terminate, give the last step that the program prints. Trials are then "
         "halved.\n  # steps: 1000\n";
}

std::string ConvertSpace(const Node& root, const WandbParameters& parameters, bool is_grid) {
  std::map<std::string_view, std::vector<std::pair<const WandbParameter*, std::string>>> sections;
  const WandbParameter* seeds = nullptr;
  for (const WandbParameter& parameter : parameters) {
    using enum WandbParameter::Kind;
    if (parameter.key == "seed") {
      seeds = &parameter;
    } else if (parameter.kind == kFixed) {
      sections["recipe"].emplace_back(&parameter, parameter.text);
    } else if (parameter.kind == kValues && is_grid) {
      sections["grid"].emplace_back(&parameter, parameter.text);
    } else {
      sections["tune"].emplace_back(
          &parameter, parameter.kind == kRange ? parameter.text
                                               : absl::StrCat("{choice: ", parameter.text, "}"));
    }
  }
  std::string text;
  for (const char* title : {"recipe", "grid", "tune"}) text += Section(title, sections[title]);
  const bool is_tuned = !sections["tune"].empty();
  if (!is_tuned && seeds != nullptr && seeds->kind == WandbParameter::Kind::kValues) {
    return absl::StrCat(text, "seeds: ", seeds->text, "\n");
  }
  if (seeds != nullptr) {
    text += "# A verdict needs several fresh seeds, so `seed` is not carried over.\n";
  }
  return text + (is_tuned ? ConvertTuning(root) : "seeds: 3\n");
}

std::string ConvertMetric(const Node& root) {
  const Node* metric = FindGiven(root, "metric");
  const std::string name = TextAt(metric, "name", "val_loss");
  std::string pattern;
  for (const char letter : name) {
    absl::StrAppend(&pattern, absl::StrContains("\\.^$|?*+()[]{}", letter) ? "\\" : "",
                    std::string(1, letter));
  }
  return absl::StrCat(
      "metric: ", YamlText(name), metric == nullptr ? "  # The W&B file names none.\n" : "\n",
      TextAt(metric, "goal").empty()
          ? "# It gives no goal, so the metric's name decides; W&B would minimize."
          : "goal: " + YamlText(TextAt(metric, "goal")),
      "\n",
      "# fairsweep reads what the program prints: a JSON line, or here the summary that wandb "
      "prints\n"
      "# at its end, to five decimals. For curves and halving, add patterns for its own lines.\n"
      "read_metrics:\n  ",
      YamlText(name), ": '^wandb: +", absl::StrReplaceAll(pattern, {{"'", "''"}}), " ([\\d.]+)'\n",
      "environment: {WANDB_MODE: offline, WANDB_MAX_END_OF_RUN_SUMMARY_METRICS: 1000}\n");
}

absl::StatusOr<std::string> ConvertWandb(std::string bytes, const fs::path& source,
                                         const fs::path& target) {
  ASSIGN_OR_RETURN(const Node root, ParseDocument(std::move(bytes)));
  if (!IsWandbSweep(root)) {
    return ErrorAt(1, "this is no W&B sweep file: it lacks `method` or `parameters`");
  }
  const Node* method = FindGiven(root, "method");
  ASSIGN_OR_RETURN(
      const std::string search,
      method == nullptr ? "grid" : ReadWord(*method, "method", {"grid", "random", "bayes"}));
  ASSIGN_OR_RETURN(WandbParameters parameters,
                   ReadWandbParameters(*root.Find("parameters"), search == "grid"));
  // Of several, such as one for the data's split, the likeliest.
  const auto likelihood = [](const WandbParameter& parameter) {
    if (!IsAmong(parameter.name.substr(parameter.name.rfind('.') + 1),
                 "seed random_seed random-seed random_state")) {
      return 0;
    }
    return 1 + (parameter.kind == WandbParameter::Kind::kFixed ? 0 : 2) +
           (parameter.name == "seed" ? 1 : 0);
  };
  const auto seed = std::ranges::max_element(parameters, {}, likelihood);
  const bool has_seed = seed != parameters.end() && likelihood(*seed) > 0;
  if (has_seed) seed->key = "seed";

  // The agent starts it from its own folder, which is most often the file's.
  std::error_code error;
  const fs::path folder = weakly_canonical(absolute(target, error).parent_path(), error);
  std::string program = TextAt(&root, "program");
  fs::path script = weakly_canonical(absolute(source, error).parent_path() / program, error);
  if (!exists(script, error) && fs::exists(program, error)) script = fs::canonical(program, error);
  FilesToShip modules;
  if (!program.empty() && is_regular_file(script, error)) {
    program = script.lexically_relative(folder);
    AddImportsOf(script, {{script.parent_path(), fs::path(program).parent_path()}}, modules);
  }
  std::vector<std::string> files;
  for (const auto& [path, file] : modules) files.push_back(path);
  ASSIGN_OR_RETURN(const std::vector<std::string> command,
                   ConvertCommand(root, parameters, program));

  std::string text = absl::StrCat(
      "# Converted from a Weights & Biases sweep. Add an architecture to compare this one with.\n",
      "name: ",
      YamlText(SweepNameFor(TextAt(&root, "name", SweepNameFor(program.empty() ? source : script)) +
                            ".yaml")),
      "\n", ConvertMetric(root), "architectures:\n  ",
      YamlText(program.empty() ? "program" : SweepNameFor(script)), ":\n",
      "    # The program must take its settings from these arguments. Nothing fills "
      "wandb.config.\n",
      !has_seed ? "    # Pass it {seed} too, or make sure that it fixes none.\n" : "",
      "    command: ", YamlList(command), "\n    files: ", YamlList(files),
      "  # Add whatever else it reads from this folder.\n",
      ConvertSpace(root, parameters, search == "grid"));
  const bool is_tuned = absl::StrContains(text, "\ntuning:\n");
  for (const Node& node : root.children) {
    if (IsAmong(node.key, "program method parameters metric name command") ||
        (is_tuned && IsAmong(node.key, "run_cap early_terminate"))) {
      continue;
    }
    absl::StrAppend(&text, "# ", Quote(node.key), " has no equal here.\n");
  }
  if (!TextAt(root.Find("metric"), "target").empty()) {
    text += "# The metric's 'target' has no equal here.\n";
  }
  return text;
}

}  // namespace

bool IsWandbSweep(const Node& root) {
  return root.Find("parameters") != nullptr && root.Find("architectures") == nullptr &&
         (root.Find("method") != nullptr || root.Find("program") != nullptr);
}

absl::StatusOr<std::string> ConvertWandbSweep(const fs::path& source, const fs::path& target) {
  absl::StatusOr<std::string> bytes = ReadFile(source);
  if (!bytes.ok()) return absl::InvalidArgumentError(bytes.status().message());
  absl::StatusOr<std::string> text = ConvertWandb(*std::move(bytes), source, target);
  if (!text.ok()) return InFile(source, text.status());
  return text;
}

}  // namespace fairsweep
