#pragma once

#include <optional>
#include <vector>

#include "server/verdicts/evidence.h"

namespace fairsweep {

// One side of a comparison over all tasks.
struct SideOnTasks {
  // The mean of each replicate, and one task's score in each.
  std::vector<double> Means() const;
  std::vector<double> ScoresOn(size_t task) const;

  // A score for each task, on the scale and lower if better. A replicate is a seed, a pair of seeds
  // or a round, and is here only if it has a result on every task.
  std::vector<std::vector<double>> replicates;
  // By task, the score of each seed or round that went into those.
  std::vector<std::vector<double>> singles;
  // How many replicates there would be if all had every result.
  int possible = 0;
  bool diverged = false;
  // Its tasks have seeds of their own, so each task's scores were sorted. That gives the means the
  // widest spread that shared luck could.
  bool is_unmatched = false;
};

// What a comparison over all tasks is judged on. docs/reference/tasks.md has the rules.
struct TaskScores {
  // From each cell's first `count` seeds or rounds.
  TaskScores(const Evidence& evidence, const Comparison& comparison, const Measure& measure,
             int count = CellResults::kAllSeeds);

  // Sides for TestSides, of the means or of one task. Those of rounds, or of pairs of seeds, are
  // paired.
  std::pair<SideStats, SideStats> Sides(std::optional<size_t> task = std::nullopt) const;
  // Where the tasks are the sample. The differences need a replicate on both sides.
  std::vector<double> Differences() const;
  TwoSidedTest TestRanks() const;

  // Its metric's, with a margin only if that can be put on the scale.
  v1::Judging judging;
  v1::ScaleKind scale;
  bool is_tuned;
  // Results from elsewhere, of which a side has one for each cell.
  bool tasks_are_sample;
  bool in_pairs;
  SideOnTasks candidate;
  SideOnTasks baseline;
  std::optional<Obstacle> obstacle;

 private:
  int candidate_cell_;
  int baseline_cell_;
};

}  // namespace fairsweep
