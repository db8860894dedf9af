#include "common/planning/claims.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/tuning.h"

namespace fairsweep {
namespace {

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
  std::vector<Comparison> comparisons = SplitBySetting(ours, theirs, cells, TuningAxes(spec));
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
  std::erase_if(axes, [&](auto& axis) { return std::ranges::count(spec.best_of(), axis) > 0; });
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
        std::ranges::move(SplitBySetting(sides[candidate], sides[baseline], cells, tuned),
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
  return all;
}

}  // namespace fairsweep
