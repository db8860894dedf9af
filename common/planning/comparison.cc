#include "common/planning/comparison.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/across.h"
#include "common/planning/tuning.h"

namespace fairsweep {
namespace {

using Names = std::set<std::string>;

// Cells, by which of the condition's axes apply to them and then by their values on those.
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
std::set<Axes> SharedConditions(const Groups& ours, const Groups& theirs) {
  std::set<Axes> conditions;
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
          Axes condition = values;
          condition.insert(partner.second->begin(), partner.second->end());
          conditions.insert(std::move(condition));
        }
      }
      Names shape = our_names;
      shape.insert(their_names.begin(), their_names.end());
      shapes.insert(std::move(shape));
    }
  }
  for (const Axes& condition : std::set<Axes>(conditions)) {
    for (const Names& shape : shapes) {
      if (const Axes part = Restrict(condition, shape); part != condition) conditions.erase(part);
    }
  }
  return conditions;
}

std::vector<int> CellsAt(const Axes& condition, const Groups& groups) {
  std::vector<int> cells;
  for (const auto& [names, by_values] : groups) {
    const auto found = by_values.find(Restrict(condition, names));
    if (found != by_values.end()) {
      cells.insert(cells.end(), found->second.begin(), found->second.end());
    }
  }
  std::ranges::sort(cells);
  return cells;
}

// Pairs grow with the square: 32 sides already make 496.
constexpr size_t kMaxSidesForAllPairs = 32;
constexpr size_t kMaxComparisons = 200'000;

absl::StatusOr<Side> ReadSide(const google::protobuf::Struct& fields, const AxisValues& known,
                              std::span<const v1::Cell> cells, const SpecPath& path) {
  Side side;
  ASSIGN_OR_RETURN(side.selector, Selector::Read(fields, known, path));
  side.cells = side.selector.Select(cells);
  if (side.cells.empty()) return SpecError(path, "no cell matches this selector");
  return side;
}

absl::StatusOr<std::vector<Comparison>> ReadClaim(const v1::SweepSpec& spec, int index,
                                                  const AxisValues& known,
                                                  std::span<const v1::Cell> cells) {
  const v1::Claim& claim = spec.judging().compare(index);
  const SpecPath path = SpecPath{"compare"} / index;
  ASSIGN_OR_RETURN(const Side ours, ReadSide(claim.candidate(), known, cells, path / "candidate"));
  ASSIGN_OR_RETURN(const Side theirs, ReadSide(claim.against(), known, cells, path / "against"));
  for (const int cell : ours.cells) {
    if (theirs.selector.Matches(cells[cell])) {
      return SpecError(path, absl::StrCat("the two sides overlap: both select a cell of ",
                                          Quote(cells[cell].axes().at(kArchitectureAxis))));
    }
  }
  std::vector<Comparison> comparisons = SplitByCondition(ours, theirs, cells, TuningAxes(spec));
  if (comparisons.empty()) return SpecError(path, "the two sides have no setting in common");
  for (Comparison& comparison : comparisons) comparison.claim = index;
  return comparisons;
}

absl::Status CheckBestOf(const v1::SweepSpec& spec) {
  std::vector<std::string> axes;
  std::ranges::transform(spec.grid(), std::back_inserter(axes),
                         [](const v1::Axis& axis) { return axis.name(); });
  for (const std::string& axis : spec.best_of()) {
    if (std::ranges::count(axes, axis) > 0) continue;
    return SpecError({"best_of"}, UnknownName("axis of the grid", axis, axes));
  }
  return absl::OkStatus();
}

// A side for each value of the axis, baselines first.
std::vector<Side> SidesAlong(const std::string& axis, std::span<const v1::Cell> cells) {
  std::vector<Side> sides;
  std::map<std::string, size_t> positions;
  for (const v1::Cell& cell : cells) {
    const std::string* value = ValueOn(cell, axis);
    if (value == nullptr) continue;
    const auto [entry, is_new] = positions.try_emplace(*value, sides.size());
    if (is_new) sides.push_back({.selector = {.terms = {{axis, {*value}}}}});
    sides[entry->second].cells.push_back(cell.index());
  }
  if (axis == kFamilyAxis) {
    std::ranges::stable_partition(
        sides, [&](const Side& side) { return cells[side.cells[0]].family() == "transformer"; });
  }
  return sides;
}

std::vector<Comparison> AutomaticPairs(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                                       std::vector<std::string>& notes) {
  std::vector<std::string> axes = AxisNames(spec);
  axes.insert(axes.begin(), kFamilyAxis);
  std::erase_if(axes, [&](auto& axis) {
    return std::ranges::count(spec.best_of(), axis) > 0 || axis == spec.judging().across() ||
           (axis == kDatasetAxis && !spec.datasets().empty());
  });
  const std::vector<std::string> tuned = TuningAxes(spec);
  std::vector<Comparison> comparisons;
  for (const std::string& axis : axes) {
    const std::vector<Side> sides = SidesAlong(axis, cells);
    if (sides.size() < 2) continue;
    const bool all_pairs = sides.size() <= kMaxSidesForAllPairs;
    if (!all_pairs) {
      notes.push_back(absl::StrCat(axis, " has more than ", kMaxSidesForAllPairs,
                                   " values, so each is compared with the first only;"
                                   " write 'compare' to choose"));
    }
    for (size_t baseline = 0; baseline < (all_pairs ? sides.size() : 1); ++baseline) {
      for (size_t candidate = baseline + 1; candidate < sides.size(); ++candidate) {
        if (comparisons.size() > kMaxComparisons) return comparisons;
        std::ranges::move(SplitByCondition(sides[candidate], sides[baseline], cells, tuned),
                          std::back_inserter(comparisons));
      }
    }
    break;
  }
  if (comparisons.empty()) {
    notes.emplace_back("no two cells can be compared, so there is no verdict");
  }
  return comparisons;
}

}  // namespace

std::vector<Comparison> SplitByCondition(const Side& candidate, const Side& baseline,
                                         std::span<const v1::Cell> cells,
                                         std::span<const std::string> tuning_axes) {
  const Names free = FreeAxes(candidate, baseline, cells, tuning_axes);
  const Groups ours = Group(candidate, free, cells);
  const Groups theirs = Group(baseline, free, cells);
  std::vector<Comparison> comparisons;
  for (const Axes& condition : SharedConditions(ours, theirs)) {
    comparisons.push_back({.condition = condition,
                           .candidate = {candidate.selector, CellsAt(condition, ours)},
                           .baseline = {baseline.selector, CellsAt(condition, theirs)}});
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

absl::StatusOr<std::vector<Comparison>> ResolveClaims(const v1::SweepSpec& spec,
                                                      std::span<const v1::Cell> cells,
                                                      std::vector<std::string>& notes) {
  RETURN_IF_ERROR(CheckBestOf(spec));
  const auto& claims = spec.judging().compare();
  std::vector<Comparison> all;
  if (claims.empty()) all = AutomaticPairs(spec, cells, notes);
  const AxisValues known = ValuesOf(cells);
  for (int index = 0; index < claims.size() && all.size() <= kMaxComparisons; ++index) {
    ASSIGN_OR_RETURN(auto comparisons, ReadClaim(spec, index, known, cells));
    std::ranges::move(comparisons, std::back_inserter(all));
  }
  if (all.size() > kMaxComparisons) {
    return SpecError({"compare"}, absl::StrCat("the sweep is over the limit of ", kMaxComparisons,
                                               " verdicts; write fewer or narrower claims"));
  }
  RETURN_IF_ERROR(AddOverall(spec, cells, all, notes));
  return all;
}

}  // namespace fairsweep
