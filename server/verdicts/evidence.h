#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/comparison.h"
#include "common/planning/judging.h"
#include "common/planning/ranges.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"
#include "server/verdicts/side_tests.h"

namespace fairsweep {

// How a run came to its result.
struct History {
  // For a success: the step of the metric's last point, and its best point.
  int64_t last_step = 0;
  std::optional<double> best_value;
  int64_t best_step = 0;
  // Whether a rerun took the place of its first result.
  bool replaced = false;
  // The highest step of any of its metrics, if that is known.
  int64_t final_step = 0;
};

// What became of one cell's seeds, in their order.
class CellResults {
 public:
  static constexpr int kAllSeeds = std::numeric_limits<int>::max();

  struct Seed {
    int64_t seed;
    v1::RunState state;
    double value;
    History history;
  };

  CellResults() = default;
  // For seeds that are known only by their count, mean and deviation.
  explicit CellResults(const v1::SeedSummary& summary)
      : summary_{summary.n(), summary.mean(), summary.sd()} {}

  // Only a success with an ordinary value is averaged; a success without one counts as diverged.
  void Add(int64_t seed, v1::RunState state, std::optional<double> value, History history = {});

  // Counts the successes above `limit` as diverged.
  void Cap(double limit);

  int size() const { return static_cast<int>(seeds_.size()); }

  const std::vector<Seed>& seeds() const { return seeds_; }

  std::vector<Seed> Successes() const;

  // These take the first `count` seeds, or as many as there are.
  v1::RunCounts Counts(int count = kAllSeeds) const;
  CellStats Stats(int cell, v1::Goal goal, int count = kAllSeeds) const;

  // Whether there are `count` seeds, and each has succeeded, diverged or failed.
  bool HaveEnded(int count) const;

  // Whether the seeds that succeeded in both gave each the same value, and not all one value.
  bool IsTwinOf(const CellResults& other) const;

  // All but what LoadMeasurements gives.
  v1::CellSummary Summarize(const v1::Cell& cell, double alpha) const;

 private:
  std::vector<Seed> seeds_;
  Sample summary_;
};

// The first `count` seeds of some cells in one order, since a seed may be lucky in every cell.
struct AlignedSeeds {
  AlignedSeeds(std::span<const CellResults> results, std::span<const int> cells, int count);

  // By seed, from 0. Those that most cells have come first.
  std::map<int64_t, int> ranks;
  // By cell: where its seeds are, by rank.
  std::map<int, std::vector<int>> positions;
  // How many seeds all the cells have, and how many the cell with the fewest has.
  int shared = 0;
  int fewest;
};

// One point of a round, as far as it has been trained.
struct Trial {
  // From 1. A point that repeats an earlier one of its round leaves a gap.
  int number = 0;
  TunedPoint point;
  // The one that it was last sent to, or was pruned at.
  int rung = 0;
  // The sweep's metric at the first rungs, as far as it was reported there.
  std::vector<double> scores;
  v1::RunState state = v1::RUN_STATE_QUEUED;
  // For a success.
  double value = 0;
  int64_t steps = 0;
  bool replaced = false;
  // For a success, as in v1::Run.
  int64_t last_step = 0;
  int64_t best_step = 0;
  std::optional<int64_t> first_rung_step;
};

// One whole tuning of a cell.
struct Round {
  // Null until it has fresh seeds.
  const Trial* Pick() const;
  v1::RunCounts CountTrials() const;

  // By number.
  std::vector<Trial> trials;
  // The number of the trial whose point the fresh seeds have, and their results by metric.
  int pick = 0;
  std::map<std::string, CellResults> fresh;
};

// All that a sweep is judged on.
struct Evidence {
  // With the judging's defaults filled in.
  v1::SweepSpec spec;
  // As in v1::Sweep.
  int look_count = 1;
  // Whether the server will still add the rates and seeds that the results call for.
  bool may_grow = false;
  bool is_imported = false;
  // Both in index order.
  std::vector<v1::Cell> cells;
  std::vector<CellResults> results;
  // The like for each of OtherCriteria's metrics.
  std::map<std::string, std::vector<CellResults>> other_results;
  // For each cell of a tuned sweep. ScoreRounds makes the results above from them.
  std::vector<std::vector<Round>> rounds;

  const std::vector<CellResults>& ResultsOn(const std::string& metric) const {
    return metric == spec.judging().metric() ? results : other_results.at(metric);
  }
};

// What one comparison is judged by, and what picks its cells. It keeps references to `evidence`.
struct Measure {
  Measure(const Evidence& evidence, Criteria given);
  Measure(const Evidence& evidence, const Comparison& comparison)
      : Measure(evidence, CriteriaOf(evidence.spec.judging(), comparison.claim)) {}

  bool PicksElsewhere() const { return criteria.picking != criteria.judged; }

  // From the cell's first `count` seeds.
  CellStats StatsOf(int cell, int count = CellResults::kAllSeeds) const;

  Criteria criteria;
  // Whether the judged metric is another than the sweep's.
  bool is_own;
  const std::vector<CellResults>& results;
  const std::vector<CellResults>& picking_results;
  // With the judged metric and its goal, and no claims. A margin that is an amount of the sweep's
  // metric carries over to its twin on the test set, and to no other.
  v1::Judging judging;
};

// The axes that all of `cells` agree on.
Axes SharedAxes(std::span<const v1::Cell> all, std::span<const int> cells);

// What a stored sweep's verdicts judge. Bracketing adds cells, so it follows from those of today.
// It also marks in `evidence` the losses that blew up and stayed finite, as diverged: those a
// million times above both 1 and the lowest that they are compared with.
absl::StatusOr<std::vector<Comparison>> PrepareComparisons(Evidence& evidence);

}  // namespace fairsweep
