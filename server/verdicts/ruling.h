#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "server/verdicts/evidence.h"
#include "server/verdicts/side_tests.h"

namespace fairsweep {

// A verdict before it is put into words.
struct Ruling {
  // On the seeds of `look`.
  TwoSidedTest test;
  v1::Outcome outcome = v1::OUTCOME_UNJUDGED;
  double adjusted_p_value = 1;
  // The verdicts corrected together, times the price of the look.
  double test_count = 1;
  // With a margin: its size in the metric's unit, and the adjusted p-value of being within it.
  std::optional<double> margin;
  double equivalence_p_value = 1;
  bool provisional = false;
  // With a range of seeds or rounds: the last look that was taken, and how many of those each cell
  // needs for the next.
  std::optional<int> look;
  std::map<int, int> seeds_wanted;
  // It takes no more seeds, since the last look was unlikely to decide it.
  bool gave_up = false;
  // It is by the signed-rank test, whatever the rule.
  bool is_on_ranks = false;
};

// For either side.
inline bool IsWin(v1::Outcome outcome) {
  return outcome == v1::OUTCOME_BETTER || outcome == v1::OUTCOME_WORSE;
}

// A ruling for each comparison. With a range of seeds it takes the looks again from the start, so
// nothing about them is stored, and the same results always lead to the same verdicts.
// A comparison of `pending_cells` takes no look after its first.
std::vector<Ruling> Rule(const Evidence& evidence, std::span<const Comparison> comparisons,
                         const std::set<int>& pending_cells);

// One pair of cells under the sweep's rule, corrected for nothing.
v1::Outcome OutcomeOfPair(const CellStats& candidate, const CellStats& baseline,
                          const v1::Judging& judging);

}  // namespace fairsweep
