#include "common/planning/selector.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/settings.h"
#include "common/planning/values.h"

namespace fairsweep {
namespace {

absl::StatusOr<std::string> ReadValue(const std::string& axis, const Value& value,
                                      const std::set<std::string>& known) {
  const std::vector<std::string> choices(known.begin(), known.end());
  if (axis == kFamilyAxis) return ReadChoice(value, kFamilyAxis, choices);
  const Setting* setting = FindSetting(axis);
  if (setting == nullptr) {
    ASSIGN_OR_RETURN(std::string text, ReadText(value));
    if (!known.contains(text)) return absl::InvalidArgumentError(UnknownName(axis, text, choices));
    return text;
  }
  ASSIGN_OR_RETURN(SettingValue checked, setting->read(value));
  if (!known.contains(checked.text)) {
    return absl::InvalidArgumentError(absl::StrCat("no cell has ", axis, " ", checked.text,
                                                   "; there are: ", absl::StrJoin(known, ", ")));
  }
  return std::move(checked.text);
}

}  // namespace

std::vector<std::string> AxisNames(const v1::SweepSpec& spec) {
  std::vector<std::string> names{kArchitectureAxis};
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
    if (!known.contains(axis) && FindSetting(axis) != nullptr) {
      return SpecError(path / axis,
                       "this setting is not an axis of the grid, so it cannot select cells");
    }
    if (!known.contains(axis)) {
      const auto names = known | std::views::keys;
      return SpecError(
          path / axis,
          UnknownName("axis", axis, std::vector<std::string>(names.begin(), names.end())));
    }
    std::vector<Value> items = Items(value);
    if (const Setting* setting = FindSetting(axis)) items = setting->Alternatives(std::move(items));
    if (items.empty()) return SpecError(path / axis, "the list of values is empty");
    for (const Value& item : items) {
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
