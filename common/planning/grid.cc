#include "common/planning/grid.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/architectures/registry.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/command.h"
#include "common/planning/plan.h"

namespace fairsweep {

absl::StatusOr<Grid> Grid::Read(const v1::SweepSpec& spec, std::vector<std::string>& notes) {
  Grid grid;
  grid.has_command_ = HasCommand(spec);
  grid.has_built_in_ = HasBuiltIn(spec);
  for (const v1::Axis& axis : spec.grid()) RETURN_IF_ERROR(grid.AddAxis(axis, notes));
  for (const auto& [name, value] : SortedFields(spec.recipe())) {
    RETURN_IF_ERROR(grid.AddShared(name, value, notes));
  }
  const bool classifies = spec.data().has_classification();
  if (grid.has_built_in_ && grid.Find("budget") == nullptr) {
    return SpecError({"grid", "budget"},
                     classifies ? "missing; say how long to train, such as 3 epochs"
                                : "missing; give the number of training tokens, such as 16M");
  }
  // The defaults are the trainer's, and would override those of a command that runs without it.
  if (!grid.has_built_in_) return grid;
  for (const Setting& setting : AllSettings()) {
    if (grid.Find(setting.name) != nullptr || !setting.fallback.has_string_value()) continue;
    const Value fallback =
        classifies && setting.name == "context" ? TextValue("128") : setting.fallback;
    grid.entries_.push_back({setting.name, Source::kDefault, {*setting.read(fallback)}});
  }
  return grid;
}

absl::StatusOr<Setting> Grid::SettingAt(const SpecPath& path,
                                        std::vector<std::string>& notes) const {
  const std::string& name = path.back();
  if (const Setting* known = FindSetting(name)) {
    Setting setting = *known;
    if (has_built_in_) return setting;
    // A command may mean something else by the name, as in `precision: fp16`.
    setting.read = [known](const Value& value) {
      absl::StatusOr<SettingValue> checked = known->read(value);
      if (!checked.ok()) return ReadFreeValue(value);
      return checked;
    };
    return setting;
  }
  RETURN_IF_ERROR(Located(path, ReadFreeName(name)).status());
  if (has_command_) {
    if (has_built_in_) {
      notes.push_back(
          absl::StrCat(path.front(), ".", name,
                       " is no setting of the built-in families, so only commands get it"));
    }
    return Setting{name, ReadFreeValue};
  }
  if (std::ranges::any_of(AllFamilies(), [&](const Family& f) { return f.FindOption(name); })) {
    return SpecError(path, "this key is an option of an architecture; write it there");
  }
  return SpecError(path, UnknownName("key", name, SettingNames()));
}

bool Grid::Applies(const Entry& entry, const GridPoint& point, bool for_command) const {
  if (FindSetting(entry.name) == nullptr) return for_command;
  if (!has_built_in_ || (entry.name != "schedule" && entry.name != "stage2_lr")) return true;
  if (point.at("precision")->text != "ternary") return false;
  return entry.name == "schedule" || point.at("schedule")->text != "scratch";
}

absl::Status Grid::AddAxis(const v1::Axis& axis, std::vector<std::string>& notes) {
  const SpecPath path{"grid", axis.name()};
  ASSIGN_OR_RETURN(const Setting setting, SettingAt(path, notes));
  if (Find(axis.name()) != nullptr) return SpecError(path, "this key is given twice");
  if (axis.values().empty()) return SpecError(path, "the list of values is empty");

  Entry entry{axis.name(), Source::kGrid};
  std::set<std::string> seen;
  std::set<std::string> repeated;
  int position = 0;
  for (const Value& item : setting.Alternatives({axis.values().begin(), axis.values().end()})) {
    ASSIGN_OR_RETURN(SettingValue value, Located(path / position++, setting.read(item)));
    if (seen.insert(value.text).second) {
      entry.values.push_back(std::move(value));
    } else if (repeated.insert(value.text).second) {
      notes.push_back(absl::StrCat("grid.", axis.name(), " repeats the value ", value.text,
                                   "; it counts once"));
    }
  }
  entries_.push_back(std::move(entry));
  return absl::OkStatus();
}

absl::Status Grid::AddShared(const std::string& name, const Value& value,
                             std::vector<std::string>& notes) {
  const SpecPath path{"recipe", name};
  ASSIGN_OR_RETURN(const Setting setting, SettingAt(path, notes));
  if (Find(name) != nullptr) return SpecError(path, "this key is given in both recipe and grid");
  if (FindSetting(name) != nullptr && setting.Alternatives(Items(value)).size() > 1) {
    return SpecError(path, "recipe takes one value; to try several, move the key to grid");
  }
  ASSIGN_OR_RETURN(SettingValue checked, Located(path, setting.read(value)));
  entries_.push_back({name, Source::kRecipe, {std::move(checked)}});
  return absl::OkStatus();
}

double Grid::Volume() const {
  double volume = 1;
  for (const Entry& entry : entries_) volume *= static_cast<double>(entry.values.size());
  return volume;
}

std::vector<GridPoint> Grid::Points(bool for_command) const {
  std::vector<GridPoint> points;
  for (int64_t number = 0; number < static_cast<int64_t>(Volume()); ++number) {
    GridPoint full;
    size_t rest = number;
    for (const Entry& entry : entries_ | std::views::reverse) {
      full[entry.name] = &entry.values[rest % entry.values.size()];
      rest /= entry.values.size();
    }
    // Of the points that differ only on axes that do not apply, the first stands for all.
    GridPoint point;
    bool is_first = true;
    for (const Entry& entry : entries_) {
      if (Applies(entry, full, for_command)) {
        point[entry.name] = full[entry.name];
      } else if (full[entry.name] != entry.values.data()) {
        is_first = false;
      }
    }
    if (is_first) points.push_back(std::move(point));
  }
  return points;
}

bool Grid::IsAxis(const std::string& name) const {
  const Entry* entry = Find(name);
  return entry != nullptr && entry->source == Source::kGrid;
}

bool Grid::IsGiven(const std::string& name) const {
  const Entry* entry = Find(name);
  return entry != nullptr && entry->source != Source::kDefault;
}

SpecPath Grid::PlaceOf(const std::string& name) const {
  return {IsAxis(name) ? "grid" : "recipe", name};
}

const Grid::Entry* Grid::Find(const std::string& name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? nullptr : &*found;
}

}  // namespace fairsweep
