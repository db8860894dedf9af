#include "server/verdicts/comparisons.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>

#include "common/base/status_macros.h"
#include "common/planning/claims.h"
#include "common/planning/goals.h"

namespace fairsweep {
namespace {

void MarkBlowUps(const Criterion& criterion, std::span<const Comparison> comparisons,
                 std::vector<CellResults>& results) {
  constexpr double kFactor = 1e6;
  if (criterion.goal != v1::GOAL_MINIMIZE || NaturalGoal(criterion.metric) != criterion.goal) {
    return;
  }
  for (const Comparison& comparison : comparisons) {
    const std::vector<int> cells = CellsOf(comparison);
    double lowest = std::numeric_limits<double>::infinity();
    for (const int cell : cells) {
      const Sample sample = results[cell].ToEntrant(cell, criterion.goal).sample;
      if (sample.n > 0) lowest = std::min(lowest, sample.mean);
    }
    for (const int cell : cells) results[cell].Cap(kFactor * std::max(1.0, std::abs(lowest)));
  }
}

}  // namespace

absl::StatusOr<std::vector<Comparison>> PrepareComparisons(Evidence& evidence) {
  std::vector<std::string> notes;  // The submitter has seen them.
  ASSIGN_OR_RETURN(auto comparisons, ResolveClaims(evidence.spec, evidence.cells, notes));
  const v1::Judging& judging = evidence.spec.judging();
  MarkBlowUps({judging.metric(), judging.goal()}, comparisons, evidence.results);
  for (const Criterion& other : OtherCriteria(judging)) {
    MarkBlowUps(other, comparisons, evidence.other_results.at(other.metric));
  }
  return comparisons;
}

}  // namespace fairsweep
