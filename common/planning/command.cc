#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/architecture.h"
#include "common/planning/data.h"
#include "common/planning/goals.h"
#include "common/planning/rounds.h"
#include "common/planning/setting_values.h"
#include "common/planning/values.h"
#include "common/rpc/protocol.h"
#include "common/scripts/metric_pattern.h"
#include "common/scripts/placeholders.h"

namespace fairsweep {
namespace {

constexpr size_t kMaxCommandBytes = size_t{64} << 10;

bool IsCommand(const v1::Architecture& entry) { return !entry.command().empty(); }

absl::Status CheckArguments(const v1::Architecture& entry, const SpecPath& path) {
  size_t bytes = 0;
  for (int position = 0; const std::string& argument : entry.command()) {
    if (absl::StrContains(argument, '\0')) {
      return SpecError(path / position, "it holds a NUL character");
    }
    bytes += argument.size() + 1;
    ++position;
  }
  if (entry.command(0).empty()) return SpecError(path, "the program's name is empty");
  if (bytes > kMaxCommandBytes) {
    return SpecError(path, "it is over the limit of 64 KiB; ship a script with `files`");
  }
  return absl::OkStatus();
}

absl::Status CheckFiles(const v1::Architecture& entry, const SpecPath& path) {
  if (entry.files_size() > kMaxShippedFiles) {
    return SpecError(
        path, absl::StrCat(entry.files_size(), " files are over the limit of ", kMaxShippedFiles));
  }
  for (const auto& [name, file] : entry.files()) {
    if (!IsShippedPath(name)) {
      return SpecError(path,
                       absl::StrCat(Quote(name), " is not a path within the command's folder"));
    }
    RETURN_IF_ERROR(CheckBlob(file.blob(), path));
  }
  return absl::OkStatus();
}

bool IsPlainName(const std::string& name) {
  const auto is_letter = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
  return !name.empty() && std::ranges::all_of(name, is_letter);
}

absl::Status CheckVariable(const std::string& name, const std::string& value) {
  const SpecPath path{"environment", name};
  if (!IsPlainName(name)) {
    return SpecError(path, "a variable's name has only letters, digits and underscores");
  }
  if (name.starts_with("FAIRSWEEP_") || name == "CUDA_VISIBLE_DEVICES" || name == "PWD") {
    return SpecError(path, "the worker sets this variable itself");
  }
  if (value.size() > kMaxCommandBytes || absl::StrContains(value, '\0')) {
    return SpecError(path, "a value has at most 64 KiB, and no NUL character");
  }
  return absl::OkStatus();
}

bool IsSettingOf(const v1::SweepSpec& spec, const std::string& name) {
  return spec.recipe().fields().contains(name) ||
         std::ranges::count(spec.grid(), name, &v1::Axis::name) > 0;
}

// The names that stand in braces, less a shell's, such as ${HOME}.
std::vector<std::string> NamesInBraces(const std::string& text) {
  std::vector<std::string> names;
  for (const Placeholder& found : PlaceholdersIn(text)) {
    const bool is_shells = found.text.data() != text.data() && *(found.text.data() - 1) == '$';
    if (IsPlainName(found.key) && !is_shells) names.push_back(found.key);
  }
  return names;
}

// With commands alone no setting has a default, so a placeholder needs its setting written.
absl::Status CheckPlaceholder(const std::string& name, const v1::Architecture& entry,
                              const v1::SweepSpec& spec, const SpecPath& path) {
  const Ranges ranges = RangesOf(spec, entry);
  const auto is_given = [&](const std::string& key) {
    return IsSettingOf(spec, key) || HasRange(ranges, key);
  };
  if (is_given(name) || entry.options().fields().contains(name)) return absl::OkStatus();
  if (FindSetting(name) != nullptr) {
    return SpecError(path, absl::StrCat("{", name, "} has no value; give ", name,
                                        " in recipe or grid, as commands alone get no defaults"));
  }
  const bool has_step_size =
      is_given("batch") && (is_given("context") || spec.data().has_classification());
  if (name != "steps" || !is_given("budget") || has_step_size || spec.tuning().has_steps()) {
    return absl::OkStatus();
  }
  return SpecError(path, "{steps} has no value; give batch and context beside budget");
}

// Trials that the program cannot tell apart would pass for a tuning.
absl::Status CheckTunedKeysArrive(const v1::Architecture& entry, const v1::SweepSpec& spec) {
  for (const v1::Range& range : RangesOf(spec, entry)) {
    const std::string placeholder = absl::StrCat("{", range.name(), "}");
    const auto has_it = [&](const std::string& text) {
      return std::ranges::count(PlaceholdersIn(text), range.name(), &Placeholder::key) > 0;
    };
    const SpecPath path = PathOfRange(entry, range.name());
    if (spec.has_data() && IsAmong(range.name(), "train valid test")) {
      return SpecError(path, absl::StrCat(placeholder, " is a file's path, so rename this key"));
    }
    if (entry.is_function() || std::ranges::any_of(entry.command(), has_it) ||
        std::ranges::any_of(spec.environment(),
                            [&](const auto& variable) { return has_it(variable.second); })) {
      continue;
    }
    return SpecError(
        path, absl::StrCat(
                  "no argument of ", Quote(entry.name()), " receives it; put ", placeholder,
                  " in its command or in `environment`",
                  path.size() == 2 ? ", or move the range to the architectures that take it" : ""));
  }
  return absl::OkStatus();
}

// A key of the user's by such a name would never reach the command.
absl::Status CheckDataPlaceholders(const v1::Architecture& entry, const v1::SweepSpec& spec) {
  const v1::Data& data = spec.data();
  for (const auto& [name, is_given] :
       {std::pair{"train", data.has_train()}, std::pair{"valid", data.has_valid()},
        std::pair{"test", data.has_test()}}) {
    if (is_given && (IsSettingOf(spec, name) || entry.options().fields().contains(name))) {
      return SpecError({"data", name}, absl::StrCat("{", name,
                                                    "} is this file's path, so rename "
                                                    "the other key that is called ",
                                                    name));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckWhatIsRead(const v1::SweepSpec& spec) {
  constexpr int kMostPatterns = 100;
  constexpr size_t kMostPatternBytes = 1000;
  if (spec.read_metrics_size() > kMostPatterns || spec.outputs_size() > kMostPatterns) {
    return SpecError({}, "`read_metrics` and `outputs` may each have 100 patterns at most");
  }
  for (const auto& [name, pattern] : spec.read_metrics()) {
    const SpecPath path{"read_metrics", name};
    if (!IsMetricName(name)) return SpecError(path, "this is no name for a metric");
    if (pattern.size() > kMostPatternBytes || !IsPrintable(pattern)) {
      return SpecError(path,
                       "a pattern is one line of at most 1,000 bytes; put it in single quotes, so "
                       "that its backslashes stay");
    }
    RETURN_IF_ERROR(Located(path, MetricPattern::Compile(pattern)).status());
  }
  for (int index = 0; const std::string& pattern : spec.outputs()) {
    if (!IsCheckpointPath(absl::StripSuffix(absl::StripPrefix(pattern, "./"), "/"))) {
      return SpecError(
          SpecPath{"outputs"} / index,
          absl::StrCat(Quote(pattern), " is not a path within the run's folder, such as out/*.pt"));
    }
    ++index;
  }
  return absl::OkStatus();
}

absl::StatusOr<nlohmann::json> DescribeOptions(const Variant& variant, const v1::SweepSpec& spec,
                                               const SpecPath& path) {
  nlohmann::json options = nlohmann::json::object();
  if (variant.parameters) options["parameters"] = *variant.parameters;
  for (const auto& [name, value] : variant.options) {
    RETURN_IF_ERROR(Located(path / name, ReadFreeName(name)).status());
    if (IsSettingOf(spec, name)) {
      return SpecError(path / name, "this key is also given in recipe or grid");
    }
    if (FindSetting(name) != nullptr) {
      return SpecError(path / name, "this key belongs in recipe or grid");
    }
    ASSIGN_OR_RETURN(SettingValue checked, Located(path / name, ReadFreeValue(value)));
    options[name] = std::move(checked.value);
  }
  return options;
}

}  // namespace

absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveCommand(const v1::Architecture& entry,
                                                                 const v1::SweepSpec& spec,
                                                                 std::vector<std::string>& notes) {
  const SpecPath path{"architectures", entry.name()};
  if (entry.has_frozen_embedding()) {
    return SpecError(path / "embedding", "a command has no frozen embedding; ship it with `files`");
  }
  RETURN_IF_ERROR(CheckArguments(entry, path / "command"));
  RETURN_IF_ERROR(CheckDataPlaceholders(entry, spec));
  RETURN_IF_ERROR(CheckTunedKeysArrive(entry, spec));
  const bool has_defaults = HasBuiltIn(spec);
  for (int position = 0; !has_defaults && position < entry.command_size(); ++position) {
    for (const std::string& name : NamesInBraces(entry.command(position))) {
      RETURN_IF_ERROR(CheckPlaceholder(name, entry, spec, path / "command" / position));
    }
  }
  for (const auto& [name, value] : spec.environment()) {
    for (const std::string& key : NamesInBraces(has_defaults ? "" : value)) {
      RETURN_IF_ERROR(CheckPlaceholder(key, entry, spec, {"environment", name}));
    }
  }

  Blueprint blueprint;
  ASSIGN_OR_RETURN(
      const std::string family,
      Located(path / "family", ReadLabel(entry.family().empty() ? "command" : entry.family())));
  RETURN_IF_ERROR(CheckFiles(entry, path / "files"));
  blueprint.config = CodeOf(entry, spec);
  // Not all that a command depends on can be seen, so its results are shared only among the sweeps
  // of one name.
  blueprint.config["sweep"] = spec.name();
  if (entry.is_function()) blueprint.config["function"] = true;
  for (const auto& [name, pattern] : spec.read_metrics()) {
    blueprint.config["read_metrics"][name] = pattern;
  }
  for (const std::string& pattern : spec.outputs()) blueprint.config["outputs"].push_back(pattern);

  ASSIGN_OR_RETURN(const std::vector<Variant> variants,
                   ExpandLists(entry, [](const std::string&) { return false; }, notes));
  std::vector<ResolvedArchitecture> architectures;
  for (const Variant& variant : variants) {
    blueprint.cell.set_parameters(variant.parameters.value_or(0));
    const auto declared =
        spec.costs().find(spec.costs().contains(variant.name) ? variant.name : entry.name());
    const v1::DeclaredCost cost =
        declared == spec.costs().end() ? v1::DeclaredCost() : declared->second;
    blueprint.cell.set_packed_bytes(cost.packed_bytes());
    blueprint.cell.set_flops_per_token(cost.flops_per_token());
    blueprint.cell.set_state_bytes(cost.state_bytes());
    ASSIGN_OR_RETURN(blueprint.config["options"], DescribeOptions(variant, spec, path));
    architectures.push_back(
        {.source = &entry,
         .name = variant.name,
         .family = family,
         .parameters = variant.parameters,
         .is_command = true,
         .draw = [blueprint](const DataShape&, const auto&) { return blueprint; }});
  }
  return architectures;
}

absl::Status CheckCosts(const v1::SweepSpec& spec, std::span<const ResolvedArchitecture> all) {
  std::map<std::string, std::set<const ResolvedArchitecture*>> sizes;
  for (const ResolvedArchitecture& one : all) {
    if (!one.is_command) continue;
    sizes[one.name].insert(&one);
    sizes[one.source->name()].insert(&one);
  }
  for (const auto& [name, cost] : spec.costs()) {
    if (!sizes.contains(name)) {
      const auto names = std::views::keys(sizes);
      return SpecError({"costs", name},
                       "only commands declare costs: " +
                           UnknownName("command", name, std::vector(names.begin(), names.end())));
    }
    if (sizes[name].size() > 1) {
      return SpecError({"costs", name},
                       "it stands for several models, which cannot cost the same; name each, or "
                       "have it print its costs as metrics");
    }
    if (cost.packed_bytes() < 0 || cost.state_bytes() < 0 || cost.flops_per_token() < 0 ||
        !IsOrdinary(cost.flops_per_token())) {
      return SpecError({"costs", name}, "a cost is a finite number, and not negative");
    }
  }
  return absl::OkStatus();
}

nlohmann::json CodeOf(const v1::Architecture& entry, const v1::SweepSpec& spec) {
  nlohmann::json code = {
      {"command", std::vector<std::string>(entry.command().begin(), entry.command().end())},
      {"files", nlohmann::json::object()}};
  for (const auto& [name, file] : entry.files()) {
    code["files"][name] = {{"sha256", file.blob().sha256()}, {"executable", file.executable()}};
  }
  for (const auto& [name, value] : spec.environment()) code["environment"][name] = value;
  return code;
}

absl::Status CheckSurroundings(const v1::SweepSpec& spec, std::vector<std::string>& notes) {
  for (const auto& [name, value] : spec.environment()) RETURN_IF_ERROR(CheckVariable(name, value));
  for (int index = 0; const std::string& entry : spec.ignore()) {
    const bool is_relative =
        absl::StrContains(entry, '/') && !entry.starts_with('/') && !entry.starts_with("~/");
    if (entry.empty() || !IsPrintable(entry) || is_relative) {
      return SpecError(SpecPath{"ignore"} / index,
                       "write a variable's name, or a path that starts with / or ~/");
    }
    ++index;
  }
  if (spec.mentioned_paths_size() > kMaxMentionedPaths ||
      !std::ranges::all_of(spec.mentioned_paths(), IsPrintable)) {
    return SpecError(
        {}, absl::StrCat("`mentioned_paths` must be printable, and at most ", kMaxMentionedPaths));
  }
  if (!IsPrintable(spec.file()) || !IsHex(spec.revision().commit())) {
    return SpecError({}, "`file` must be printable text, and a commit hexadecimal digits");
  }
  for (const auto& [key, is_given] : {std::pair{"environment", !spec.environment().empty()},
                                      std::pair{"read_metrics", !spec.read_metrics().empty()},
                                      std::pair{"outputs", !spec.outputs().empty()}}) {
    if (is_given && !HasCommands(spec)) {
      notes.push_back(absl::StrCat(key, " has no effect, because no architecture is a command"));
    }
  }
  return CheckWhatIsRead(spec);
}

absl::Status CheckShapedPlaceholders(const v1::Architecture& entry, nlohmann::json& config) {
  nlohmann::json values = config["recipe"];
  values.update(config["options"]);
  values.update({{"seed", 0}, {"device", "cpu"}});
  const auto check = [&](const std::string& text, const SpecPath& path, bool is_argument) {
    for (const Placeholder& found : PlaceholdersIn(text)) {
      // The first release left these as they stood, so their runs must not have its ids.
      if (found.is_shaped() && values.contains(found.key)) config["shaped"] = true;
    }
    return is_argument ? Located(path, FillArgument(text, values)).status()
                       : Located(path, FillText(text, values)).status();
  };
  const SpecPath path{"architectures", entry.name(), "command"};
  for (int position = 0; position < entry.command_size(); ++position) {
    RETURN_IF_ERROR(check(entry.command(position), path / position, /*is_argument=*/true));
  }
  if (FillArgument(entry.command(0), values)->empty()) {
    return SpecError(path, "the program's name is empty");
  }
  const nlohmann::json environment = config.value("environment", nlohmann::json::object());
  for (const auto& [name, value] : environment.items()) {
    RETURN_IF_ERROR(check(value, {"environment", name}, /*is_argument=*/false));
  }
  return absl::OkStatus();
}

void NoteUnknownPlaceholders(const std::string& entry, const nlohmann::json& config,
                             std::vector<std::string>& notes) {
  std::vector<std::string> known{"seed", "device"};
  for (const char* split : {"train", "valid", "test"}) {
    if (config.contains("data") && config["data"].contains(split)) known.emplace_back(split);
  }
  for (const char* part : {"recipe", "options"}) {
    for (const auto& item : config[part].items()) known.push_back(item.key());
  }
  const std::string code =
      config["command"].dump() + config.value("environment", nlohmann::json()).dump();
  if (absl::StrContains(config["recipe"].value("budget", nlohmann::json()).dump(), " flops") &&
      !config.contains("function") && !absl::StrContains(code, "{steps") &&
      !absl::StrContains(code, "{budget")) {
    notes.push_back(absl::StrCat("architectures.", entry,
                                 ".command has no {steps}, so unless it reads them from "
                                 "FAIRSWEEP_RUN it will not keep to the budget of FLOPs"));
  }
  for (const nlohmann::json& argument : config["command"]) {
    for (const std::string& name : NamesInBraces(argument.get_ref<const std::string&>())) {
      if (std::ranges::count(known, name) > 0) continue;
      notes.push_back(absl::StrCat("architectures.", entry, ".command keeps {", name,
                                   "} as it is: ", UnknownName("placeholder", name, known)));
    }
  }
}

bool HasBuiltIn(const v1::SweepSpec& spec) {
  return spec.architectures().empty() || !std::ranges::all_of(spec.architectures(), IsCommand);
}

}  // namespace fairsweep
