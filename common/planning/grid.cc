#include "common/planning/grid.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/architectures/registry.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/plan.h"

namespace fairsweep {
namespace {

absl::StatusOr<const Setting*> SettingAt(const SpecPath& path) {
  const std::string& name = path.back();
  if (const Setting* setting = FindSetting(name)) return setting;
  if (name == "seed" || name == "seeds") return SpecError(path, "write 'seeds' at the top level");
  if (std::ranges::any_of(AllFamilies(), [&](const Family& f) { return f.FindOption(name); })) {
    return SpecError(path, "this key is an option of an architecture; write it there");
  }
  return SpecError(path, UnknownName("key", name, SettingNames()));
}

bool Applies(const std::string& name, const GridPoint& point) {
  if (name != "schedule" && name != "stage2_lr") return true;
  if (point.at("precision")->text != "ternary") return false;
  return name == "schedule" || point.at("schedule")->text != "scratch";
}

}  // namespace

absl::StatusOr<Grid> Grid::Read(const v1::SweepSpec& spec, std::vector<std::string>& notes) {
  Grid grid;
  for (const v1::Axis& axis : spec.grid()) RETURN_IF_ERROR(grid.AddAxis(axis, notes));
  for (const auto& [name, value] : SortedFields(spec.recipe())) {
    RETURN_IF_ERROR(grid.AddShared(name, value));
  }
  if (grid.Find("budget") == nullptr) {
    return SpecError({"grid", "budget"},
                     "missing; give the number of training tokens, such as 16M");
  }
  for (const Setting& setting : AllSettings()) {
    if (grid.Find(setting.name) == nullptr && setting.fallback.has_string_value()) {
      grid.entries_.push_back({setting.name, Source::kDefault, {*setting.read(setting.fallback)}});
    }
  }
  return grid;
}

absl::Status Grid::AddAxis(const v1::Axis& axis, std::vector<std::string>& notes) {
  const SpecPath path{"grid", axis.name()};
  ASSIGN_OR_RETURN(const Setting* setting, SettingAt(path));
  if (Find(axis.name()) != nullptr) return SpecError(path, "this key is given twice");
  if (axis.values().empty()) return SpecError(path, "the list of values is empty");

  Entry entry{axis.name(), Source::kGrid};
  std::set<std::string> seen;
  std::set<std::string> repeated;
  int position = 0;
  for (const Value& item : setting->Alternatives({axis.values().begin(), axis.values().end()})) {
    ASSIGN_OR_RETURN(SettingValue value, Located(path / position++, setting->read(item)));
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

absl::Status Grid::AddShared(const std::string& name, const Value& value) {
  const SpecPath path{"recipe", name};
  ASSIGN_OR_RETURN(const Setting* setting, SettingAt(path));
  if (Find(name) != nullptr) return SpecError(path, "this key is given in both recipe and grid");
  if (setting->Alternatives(Items(value)).size() > 1) {
    return SpecError(path, "recipe takes one value; to try several, move the key to grid");
  }
  ASSIGN_OR_RETURN(SettingValue checked, Located(path, setting->read(value)));
  entries_.push_back({name, Source::kRecipe, {std::move(checked)}});
  return absl::OkStatus();
}

double Grid::Volume() const {
  double volume = 1;
  for (const Entry& entry : entries_) volume *= static_cast<double>(entry.values.size());
  return volume;
}

std::vector<GridPoint> Grid::Points() const {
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
      if (Applies(entry.name, full)) {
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
