#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"
#include "server/verdicts/contest.h"

namespace fairsweep {

// What became of one cell's seeds, in their order.
class CellResults {
 public:
  static constexpr int kAllSeeds = std::numeric_limits<int>::max();

  // Only a success with a finite value is averaged; a success without one counts as diverged.
  void Add(int64_t seed, v1::RunState state, std::optional<double> value);

  int size() const { return static_cast<int>(seeds_.size()); }

  // These take the first `count` seeds, or as many as there are.
  v1::RunCounts Counts(int count = kAllSeeds) const;
  Entrant ToEntrant(int cell, v1::Goal goal, int count = kAllSeeds) const;

  // Whether there are `count` seeds, and each has succeeded, diverged or failed.
  bool HaveEnded(int count) const;

  // All but `metrics` and `hardware`.
  v1::CellSummary Summarize(const v1::Cell& cell, double alpha) const;

 private:
  struct Seed {
    int64_t seed;
    v1::RunState state;
    double value;
  };

  std::vector<Seed> seeds_;
};

// All that a sweep is judged on.
struct Evidence {
  // With the judging's defaults filled in.
  v1::SweepSpec spec;
  // As in v1::Sweep.
  int look_count = 1;
  // Whether the server will still add the rates and seeds that the results call for.
  bool may_grow = false;
  // Both in index order.
  std::vector<v1::Cell> cells;
  std::vector<CellResults> results;
  // The like for each other metric that a claim names.
  std::map<std::string, std::vector<CellResults>> other_results;
};

// What one comparison is judged by: the sweep's metric, or its claim's own.
struct Measure {
  Measure(const Evidence& evidence, const Comparison& comparison);

  bool is_own;
  const std::vector<CellResults>& results;
  // With that metric and its goal, and no claims. A margin that is an amount of the sweep's metric
  // does not carry over to another.
  v1::Judging judging;
};

}  // namespace fairsweep
