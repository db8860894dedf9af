#include "common/planning/comparison.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

namespace fairsweep {
namespace {

using Names = std::set<std::string>;

// Cells, by which of the setting's axes apply to them and then by their values on those.
using Groups = std::map<Names, std::map<Axes, std::vector<int>>>;

AxisValues ValuesOfSide(const Side& side, std::span<const v1::Cell> cells) {
  AxisValues values;
  for (const int cell : side.cells) {
    for (const auto& [axis, value] : cells[cell].axes()) values[axis].insert(value);
  }
  return values;
}

// The axes that are free to differ between the sides and within them.
Names FreeAxes(const Side& candidate, const Side& baseline, std::span<const v1::Cell> cells,
               std::span<const std::string> tuning_axes) {
  Names free(tuning_axes.begin(), tuning_axes.end());
  AxisValues ours = ValuesOfSide(candidate, cells);
  AxisValues theirs = ValuesOfSide(baseline, cells);
  for (const Side* side : {&candidate, &baseline}) {
    for (const std::string& axis : side->selector.terms | std::views::keys) {
      if (axis == kFamilyAxis || axis == kArchitectureAxis) {
        free.insert(kArchitectureAxis);
      } else if (std::ranges::none_of(ours[axis],
                                      [&](auto& v) { return theirs[axis].contains(v); })) {
        // An axis on which the sides overlap only narrows the claim. Freeing it would set
        // {architecture: a, budget: 16M} against every budget of {architecture: b}.
        free.insert(axis);
      }
    }
  }
  return free;
}

Groups Group(const Side& side, const Names& free, std::span<const v1::Cell> cells) {
  Groups groups;
  for (const int cell : side.cells) {
    Names names;
    Axes values;
    for (const auto& [axis, value] : cells[cell].axes()) {
      if (free.contains(axis)) continue;
      names.insert(axis);
      values.emplace(axis, value);
    }
    groups[names][values].push_back(cell);
  }
  return groups;
}

Axes Restrict(Axes axes, const Names& names) {
  std::erase_if(axes, [&](const auto& axis) { return !names.contains(axis.first); });
  return axes;
}

// The unions of each two groups that agree wherever both have a value, less those that another
// union contains.
std::set<Axes> SharedSettings(const Groups& ours, const Groups& theirs) {
  std::set<Axes> settings;
  std::set<Names> shapes;
  for (const auto& [our_names, our_groups] : ours) {
    for (const auto& [their_names, their_groups] : theirs) {
      std::multimap<Axes, const Axes*> partners;
      for (const Axes& values : their_groups | std::views::keys) {
        partners.emplace(Restrict(values, our_names), &values);
      }
      for (const Axes& values : our_groups | std::views::keys) {
        const auto [first, last] = partners.equal_range(Restrict(values, their_names));
        for (const auto& partner : std::ranges::subrange(first, last)) {
          Axes setting = values;
          setting.insert(partner.second->begin(), partner.second->end());
          settings.insert(std::move(setting));
        }
      }
      Names shape = our_names;
      shape.insert(their_names.begin(), their_names.end());
      shapes.insert(std::move(shape));
    }
  }
  for (const Axes& setting : std::set<Axes>(settings)) {
    for (const Names& shape : shapes) {
      if (const Axes part = Restrict(setting, shape); part != setting) settings.erase(part);
    }
  }
  return settings;
}

std::vector<int> CellsAt(const Axes& setting, const Groups& groups) {
  std::vector<int> cells;
  for (const auto& [names, by_values] : groups) {
    const auto found = by_values.find(Restrict(setting, names));
    if (found != by_values.end()) {
      cells.insert(cells.end(), found->second.begin(), found->second.end());
    }
  }
  std::ranges::sort(cells);
  return cells;
}

}  // namespace

std::vector<Comparison> SplitBySetting(const Side& candidate, const Side& baseline,
                                       std::span<const v1::Cell> cells,
                                       std::span<const std::string> tuning_axes) {
  const Names free = FreeAxes(candidate, baseline, cells, tuning_axes);
  const Groups ours = Group(candidate, free, cells);
  const Groups theirs = Group(baseline, free, cells);
  std::vector<Comparison> comparisons;
  for (const Axes& setting : SharedSettings(ours, theirs)) {
    comparisons.push_back({.setting = setting,
                           .candidate = {candidate.selector, CellsAt(setting, ours)},
                           .baseline = {baseline.selector, CellsAt(setting, theirs)}});
  }
  std::ranges::sort(comparisons, {}, [](const Comparison& comparison) {
    return std::tie(comparison.candidate.cells, comparison.baseline.cells);
  });
  return comparisons;
}

std::vector<int> CellsOf(const Comparison& comparison) {
  std::vector<int> cells = comparison.candidate.cells;
  cells.insert(cells.end(), comparison.baseline.cells.begin(), comparison.baseline.cells.end());
  return cells;
}

}  // namespace fairsweep
