#include "common/planning/grid.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/architectures/family.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/architecture.h"
#include "common/planning/rounds.h"
#include "common/planning/selector.h"

namespace fairsweep {

absl::StatusOr<Grid> Grid::Read(const v1::SweepSpec& spec, std::vector<std::string>& notes) {
  Grid grid;
  grid.has_command_ = HasCommands(spec);
  grid.has_built_in_ = HasBuiltIn(spec);
  grid.has_costs_ = !spec.costs().empty();
  grid.has_data_sets_ = !spec.datasets().empty();
  for (const v1::Axis& axis : spec.grid()) RETURN_IF_ERROR(grid.AddAxis(axis, notes));
  for (const auto& [name, value] : SortedFields(spec.recipe())) {
    RETURN_IF_ERROR(grid.AddShared(name, value, notes));
  }
  if (grid.Find(kBytesAxis) != nullptr && HasTiers(spec, kBytesAxis)) {
    return SpecError({"grid", kBytesAxis},
                     "the tiers of an architecture make an axis of this name");
  }
  const bool classifies = spec.data().has_classification();
  const auto tunes_budget = [&](const v1::Architecture& entry) {
    return HasRange(RangesOf(spec, entry), "budget");
  };
  if (grid.has_built_in_ && grid.Find("budget") == nullptr &&
      !std::ranges::all_of(spec.architectures(), tunes_budget)) {
    return SpecError({"grid", "budget"},
                     classifies ? "missing; say how long to train, such as 3 epochs"
                                : "missing; give the number of training tokens, such as 16M");
  }
  // The defaults are the trainer's, and would override those of a command that runs without it.
  if (!grid.has_built_in_) return grid;
  for (const Setting& setting : AllSettings()) {
    const std::optional<SettingValue> usual = DefaultOf(setting, classifies);
    if (!usual || grid.Find(setting.name) != nullptr) continue;
    grid.entries_.push_back({setting.name, {std::make_shared<Coordinate>(Coordinate{*usual})}});
  }
  return grid;
}

absl::StatusOr<std::shared_ptr<const Coordinate>> Grid::ReadAt(const std::string& name,
                                                               const Value& value,
                                                               Coordinate::Source source) const {
  const Setting* setting = FindSetting(name);
  absl::StatusOr<SettingValue> checked =
      setting != nullptr ? ReadSetting(*setting, value) : ReadFreeValue(value);
  // A command may mean something else by the name, as in `precision: fp16`.
  if (!has_built_in_ && (!checked.ok() || (checked->value.contains("flops") && !has_costs_))) {
    checked = ReadFreeValue(value);
  }
  RETURN_IF_ERROR(checked.status());
  return std::make_shared<const Coordinate>(Coordinate{*std::move(checked), source});
}

absl::Status Grid::CheckKey(const SpecPath& path, std::vector<std::string>& notes) const {
  const std::string& name = path.back();
  if (FindSetting(name) != nullptr || (has_data_sets_ && name == kDatasetAxis)) {
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(Located(path, ReadFreeName(name)).status());
  if (has_command_) {
    if (has_built_in_) {
      notes.push_back(
          absl::StrCat(path.front(), ".", name,
                       " is no setting of the built-in families, so only commands get it"));
    }
    return absl::OkStatus();
  }
  if (name == kBytesAxis ||
      std::ranges::any_of(AllFamilies(), [&](const Family& f) { return f.FindOption(name); })) {
    return SpecError(path, "this key is an option of an architecture; write it there");
  }
  return SpecError(path, UnknownName("key", name, SettingNames()));
}

bool Grid::Applies(const std::string& name, const Point& point, bool for_command) const {
  const Setting* setting = FindSetting(name);
  if (setting == nullptr) return for_command || (has_data_sets_ && name == kDatasetAxis);
  if (!has_built_in_ || !setting->only_if) return true;
  const std::string other(setting->only_if->setting);
  return Applies(other, point, for_command) &&
         (point.at(other)->text == setting->only_if->value) == setting->only_if->has;
}

absl::Status Grid::AddAxis(const v1::Axis& axis, std::vector<std::string>& notes) {
  const SpecPath path{"grid", axis.name()};
  RETURN_IF_ERROR(CheckKey(path, notes));
  if (Find(axis.name()) != nullptr) return SpecError(path, "this key is given twice");
  if (axis.values().empty()) return SpecError(path, "the list of values is empty");

  Entry entry{axis.name()};
  std::set<std::string> seen;
  std::set<std::string> repeated;
  int position = 0;
  for (const Value& item :
       Alternatives(axis.name(), {axis.values().begin(), axis.values().end()})) {
    ASSIGN_OR_RETURN(auto value, Located(path / position++,
                                         ReadAt(axis.name(), item, Coordinate::Source::kAxis)));
    if (seen.insert(value->text).second) {
      entry.values.push_back(std::move(value));
    } else if (repeated.insert(value->text).second) {
      notes.push_back(absl::StrCat("grid.", axis.name(), " repeats the value ", value->text,
                                   "; it counts once"));
    }
  }
  entries_.push_back(std::move(entry));
  return absl::OkStatus();
}

absl::Status Grid::AddShared(const std::string& name, const Value& value,
                             std::vector<std::string>& notes) {
  const SpecPath path{"recipe", name};
  RETURN_IF_ERROR(CheckKey(path, notes));
  if (Find(name) != nullptr) return SpecError(path, "this key is given in both recipe and grid");
  if (FindSetting(name) != nullptr && Alternatives(name, Items(value)).size() > 1) {
    return SpecError(path, "recipe takes one value; to try several, move the key to grid");
  }
  ASSIGN_OR_RETURN(auto checked, Located(path, ReadAt(name, value, Coordinate::Source::kRecipe)));
  entries_.push_back({name, {std::move(checked)}});
  return absl::OkStatus();
}

double Grid::Volume() const {
  double volume = 1;
  for (const Entry& entry : entries_) volume *= static_cast<double>(entry.values.size());
  return volume;
}

std::vector<Point> Grid::Points(bool for_command) const {
  std::vector<Point> points;
  for (int64_t number = 0; number < static_cast<int64_t>(Volume()); ++number) {
    Point full;
    size_t rest = number;
    for (const Entry& entry : entries_ | std::views::reverse) {
      full[entry.name] = entry.values[rest % entry.values.size()];
      rest /= entry.values.size();
    }
    // Of the points that differ only on axes that do not apply, the first stands for all.
    Point point;
    bool is_first = true;
    for (const Entry& entry : entries_) {
      if (Applies(entry.name, full, for_command)) {
        point[entry.name] = full[entry.name];
      } else if (full[entry.name] != entry.values.front()) {
        is_first = false;
      }
    }
    if (is_first) points.push_back(std::move(point));
  }
  return points;
}

absl::StatusOr<Point> Grid::PointAt(const Axes& axes, bool for_command,
                                    const std::map<std::string, Value>& tuned) const {
  Point full;
  for (const Entry& entry : entries_) {
    auto& value = full[entry.name] = entry.values.front();
    const auto wanted = axes.find(entry.name);
    if (wanted == axes.end()) continue;
    // One that the grid has is taken from there, since a command gets it as it was written.
    const auto listed = std::ranges::find(entry.values, wanted->second, &Coordinate::text);
    ASSIGN_OR_RETURN(
        value, listed != entry.values.end()
                   ? *listed
                   : ReadAt(entry.name, TextValue(wanted->second), Coordinate::Source::kAxis));
  }
  for (const auto& [name, value] : tuned) {
    ASSIGN_OR_RETURN(full[name], ReadAt(name, value, Coordinate::Source::kRecipe));
  }
  Point point = full;
  std::erase_if(point, [&](const auto& key) { return !Applies(key.first, full, for_command); });
  return point;
}

bool Grid::IsGiven(const std::string& name) const {
  const Entry* entry = Find(name);
  return entry != nullptr && entry->values.front()->source != Coordinate::Source::kDefault;
}

const Grid::Entry* Grid::Find(const std::string& name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? nullptr : &*found;
}

}  // namespace fairsweep
