#include "common/planning/architecture.h"

#include <map>
#include <set>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "common/architectures/registry.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/settings.h"
#include "common/planning/spec_error.h"
#include "common/planning/values.h"

namespace fairsweep {
namespace {

template <typename Range>
std::vector<std::string> NamesOf(const Range& range) {
  std::vector<std::string> names;
  names.reserve(range.size());
  for (const auto& item : range) names.push_back(item.name);
  return names;
}

absl::StatusOr<OptionValue> ReadOption(const OptionSpec& option, const Value& value) {
  if (option.type == OptionType::kChoiceList) {
    std::vector<std::string> choices;
    for (const Value& item : Items(value)) {
      ASSIGN_OR_RETURN(choices.emplace_back(), ReadChoice(item, "value", option.choices));
    }
    return choices;
  }
  if (value.has_list_value()) {
    return absl::InvalidArgumentError(
        "a list of values is not supported in this release; write one architecture for each");
  }
  if (option.type == OptionType::kInteger) return ReadInteger(value);
  if (option.type == OptionType::kBoolean) return ReadBoolean(value);
  return ReadChoice(value, "value", option.choices);
}

std::string UnknownOption(const Family& family, const std::string& name) {
  if (FindSetting(name) != nullptr) return "this key belongs in recipe or grid";
  if (name == "parameters" || name == "solve" || name == "command" || name == "files") {
    return "this key is not supported in this release";
  }
  return UnknownName(absl::StrCat(family.name, " option"), name, NamesOf(family.options));
}

absl::StatusOr<ResolvedArchitecture> Resolve(const v1::Architecture& architecture) {
  const SpecPath path{"architectures", architecture.name()};
  ResolvedArchitecture resolved;
  ASSIGN_OR_RETURN(resolved.name, Located(path, ReadLabel(architecture.name())));
  if (architecture.options().fields().contains("command")) {
    return SpecError(path / "command", "users' commands are not supported in this release");
  }
  if (architecture.family().empty()) return SpecError(path, "'family' is missing");
  ASSIGN_OR_RETURN(const std::string family,
                   Located(path / "family", ReadChoice(TextValue(architecture.family()), "family",
                                                       NamesOf(AllFamilies()))));
  resolved.family = FindFamily(family);

  Options given;
  for (const auto& [name, value] : SortedFields(architecture.options())) {
    const OptionSpec* option = resolved.family->FindOption(name);
    if (option == nullptr) return SpecError(path / name, UnknownOption(*resolved.family, name));
    ASSIGN_OR_RETURN(given[name], Located(path / name, ReadOption(*option, value)));
  }
  auto options = ResolveOptions(*resolved.family, given);
  if (const auto* error = std::get_if<OptionError>(&options)) {
    return SpecError(path / error->option, error->cause);
  }
  resolved.options = std::get<Options>(std::move(options));
  return resolved;
}

}  // namespace

nlohmann::json ResolvedArchitecture::OptionsJson() const {
  nlohmann::json json = nlohmann::json::object();
  for (const auto& [option, value] : options) {
    json[option] = std::visit([](const auto& held) { return nlohmann::json(held); }, value);
  }
  return json;
}

absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveArchitectures(
    const v1::SweepSpec& spec, std::vector<std::string>& notes) {
  if (spec.architectures().empty()) {
    return SpecError({"architectures"}, "a sweep needs at least one architecture");
  }
  std::vector<ResolvedArchitecture> all;
  std::set<std::string> names;
  std::map<std::pair<std::string, Options>, std::string> first_names;
  for (const v1::Architecture& architecture : spec.architectures()) {
    ASSIGN_OR_RETURN(ResolvedArchitecture resolved, Resolve(architecture));
    if (!names.insert(resolved.name).second) {
      return SpecError({"architectures", resolved.name}, "this name is used twice");
    }
    const auto [first, is_new] =
        first_names.try_emplace({resolved.family->name, resolved.options}, resolved.name);
    if (!is_new) {
      notes.push_back(absl::StrCat("architectures ", Quote(first->second), " and ",
                                   Quote(resolved.name), " are the same model, and share runs"));
    }
    all.push_back(std::move(resolved));
  }
  return all;
}

}  // namespace fairsweep
