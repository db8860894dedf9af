#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/verdicts/evidence.h"

namespace fairsweep {

// What the curves behind a comparison's results say against taking those at face value. They are
// the curves of the sweep's metric.

// The steps at which a cell's successes ended.
struct Reach {
  int cell;
  int64_t fewest_steps;
  int64_t most_steps;
};

// Two cells, or one twice, whose runs ended at steps that the sweep's own axes do not explain.
struct UnequalSteps {
  Reach shortest;
  Reach longest;
  // Whether the best point counts, and each short run went past its own, as in early stopping.
  bool stopped_early = false;
  // Whether both are one run, which went on for long after it last gave the metric.
  bool is_stale = false;
};

std::optional<UnequalSteps> FindUnequalSteps(const Evidence& evidence,
                                             const Comparison& comparison);

// How much of its training a trial that succeeded had had when it could first be pruned.
double ShareWhenRanked(const Evidence& evidence, const Trial& trial);

// A side whose trials were pruned on much less training than its rival's were, or than others of
// its own. That happens where programs report at other steps, or a tuned key sets the number of
// steps.
struct UnequalHalving {
  int early_cell;
  double early_share;
  int late_cell;
  double late_share;
};

// Only for a side that `outcome` says has lost, or is equivalent.
std::optional<UnequalHalving> FindUnequalHalving(const Evidence& evidence,
                                                 const Comparison& comparison, v1::Outcome outcome);

// A cell that was clearly better at an earlier point than any cell of its side is at its last.
struct PastItsBest {
  int cell;
  // Means over its seeds.
  double best_value;
  double last_value;
  int64_t best_step;
};

// At most one for each side, and none under `result: best`.
std::vector<PastItsBest> FindPastTheirBest(const Evidence& evidence, const Comparison& comparison);

}  // namespace fairsweep
