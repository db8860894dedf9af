#include "common/planning/selector.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/setting_values.h"
#include "common/planning/values.h"

namespace fairsweep {
namespace {

// The value that `text` spells another way, in another letter case or as the same number, if there
// is exactly one.
std::optional<std::string> OnlyOtherSpelling(const std::string& text,
                                             const std::set<std::string>& known) {
  const absl::StatusOr<double> number = ParseReal(text);
  std::vector<std::string> matches;
  std::ranges::copy_if(known, std::back_inserter(matches), [&](const std::string& value) {
    return absl::EqualsIgnoreCase(value, text) || (number.ok() && ParseReal(value) == number);
  });
  return matches.size() == 1 ? std::optional(matches.front()) : std::nullopt;
}

absl::StatusOr<std::string> ReadValue(const std::string& axis, const Value& value,
                                      const std::set<std::string>& known) {
  // An imported axis may have a setting's name and values that the setting does not take.
  const absl::StatusOr<std::string> text = ReadText(value);
  if (text.ok() && known.contains(*text)) return *text;
  if (const auto bytes = ParseBytes(text.value_or(""));
      axis == kBytesAxis && bytes.ok() && known.contains(FormatBytes(*bytes))) {
    return FormatBytes(*bytes);
  }
  const Setting* setting = FindSetting(axis);
  const absl::StatusOr<SettingValue> checked =
      setting == nullptr ? absl::UnknownError("") : ReadSetting(*setting, value);
  if (checked.ok() && known.contains(checked->text)) return checked->text;
  if (text.ok()) {
    if (std::optional<std::string> other = OnlyOtherSpelling(*text, known)) {
      return *std::move(other);
    }
  }
  if (setting == nullptr) {
    RETURN_IF_ERROR(text.status());
    return absl::InvalidArgumentError(
        UnknownName(axis, *text, std::vector<std::string>(known.begin(), known.end())));
  }
  RETURN_IF_ERROR(checked.status());
  return absl::InvalidArgumentError(absl::StrCat("no cell has ", axis, " ", checked->text,
                                                 "; there are: ", absl::StrJoin(known, ", ")));
}

// The architectures of an entry with lists: all of them for "tf", and for "tf/layers=2" those with
// that value, whatever they have of the entry's other lists.
std::vector<std::string> VariantsOf(const Value& value, const std::set<std::string>& known) {
  const std::string name = ReadText(value).value_or("");
  std::vector<std::string> variants;
  if (known.contains(name)) return variants;
  const auto add = [&](size_t entry_size) {
    const std::string prefix = name.substr(0, entry_size) + "/";
    const std::vector<std::string> parts =
        absl::StrSplit(std::string_view(name).substr(entry_size), '/', absl::SkipEmpty());
    for (auto it = known.lower_bound(prefix); it != known.end() && it->starts_with(prefix); ++it) {
      const std::string rest = it->substr(entry_size) + "/";
      const auto is_there = [&](const std::string& part) {
        return absl::StrContains(rest, absl::StrCat("/", part, "/"));
      };
      if (absl::StrContains(rest, '=') && std::ranges::all_of(parts, is_there)) {
        variants.push_back(*it);
      }
    }
  };
  // An entry's own name may hold both marks, so the whole of `name` is tried first.
  add(name.size());
  const size_t equals = name.find('=');
  const size_t slash = name.rfind('/', equals);
  if (variants.empty() && equals != std::string::npos && slash != std::string::npos) add(slash);
  return variants;
}

std::string UnknownAxis(const std::string& axis, const AxisValues& known) {
  if (FindSetting(axis) != nullptr) {
    return "this setting is not an axis of the grid, so it cannot select cells";
  }
  if (const auto architectures = known.find(kArchitectureAxis); architectures != known.end()) {
    const std::string part = absl::StrCat("/", axis, "=");
    for (const std::string& name : architectures->second) {
      const size_t at = name.find(part);
      if (at == std::string::npos) continue;
      return absl::StrCat("this option is no axis; name it with its architecture, as in ",
                          Quote(name.substr(0, name.rfind('/', name.find('='))) +
                                name.substr(at, name.find('/', at + part.size()) - at)));
    }
  }
  const auto names = known | std::views::keys;
  return UnknownName("axis", axis, std::vector<std::string>(names.begin(), names.end()));
}

}  // namespace

bool HasTiers(const v1::SweepSpec& spec, const std::string& key) {
  return std::ranges::any_of(spec.architectures(), [&](const v1::Architecture& architecture) {
    const auto& fields = architecture.options().fields();
    return fields.contains(key) && fields.at(key).has_list_value() &&
           (key != kBytesAxis || architecture.command().empty());
  });
}

std::vector<std::string> AxisNames(const v1::SweepSpec& spec) {
  std::vector<std::string> names{kArchitectureAxis};
  for (const char* key : {kParametersAxis, kBytesAxis}) {
    if (HasTiers(spec, key)) names.emplace_back(key);
  }
  for (const v1::Axis& axis : spec.grid()) names.push_back(axis.name());
  return names;
}

const std::string* ValueOn(const v1::Cell& cell, const std::string& axis) {
  if (axis == kFamilyAxis) return &cell.family();
  const auto found = cell.axes().find(axis);
  return found == cell.axes().end() ? nullptr : &found->second;
}

AxisValues ValuesOf(std::span<const v1::Cell> cells) {
  AxisValues values;
  for (const v1::Cell& cell : cells) {
    values[kFamilyAxis].insert(cell.family());
    for (const auto& [axis, value] : cell.axes()) values[axis].insert(value);
  }
  return values;
}

absl::StatusOr<Selector> Selector::Read(const google::protobuf::Struct& fields,
                                        const AxisValues& known, const SpecPath& path) {
  if (fields.fields().empty()) {
    return SpecError(path, "name at least one axis, as in {architecture: NAME}");
  }
  Selector selector;
  for (const auto& [axis, value] : SortedFields(fields)) {
    if (!known.contains(axis)) return SpecError(path / axis, UnknownAxis(axis, known));
    const std::vector<Value> items = Alternatives(axis, Items(value));
    if (items.empty()) return SpecError(path / axis, "the list of values is empty");
    for (const Value& item : items) {
      if (axis == kArchitectureAxis) {
        const std::vector<std::string> variants = VariantsOf(item, known.at(axis));
        selector.terms[axis].insert(variants.begin(), variants.end());
        if (!variants.empty()) continue;
      }
      ASSIGN_OR_RETURN(std::string text,
                       Located(path / axis, ReadValue(axis, item, known.at(axis))));
      selector.terms[axis].insert(std::move(text));
    }
  }
  return selector;
}

bool Selector::Matches(const v1::Cell& cell) const {
  return std::ranges::all_of(terms, [&](const auto& term) {
    const std::string* value = ValueOn(cell, term.first);
    return value != nullptr && term.second.contains(*value);
  });
}

std::vector<int> Selector::Select(std::span<const v1::Cell> cells) const {
  std::vector<int> positions;
  for (int position = 0; position < std::ssize(cells); ++position) {
    if (Matches(cells[position])) positions.push_back(position);
  }
  return positions;
}

}  // namespace fairsweep
