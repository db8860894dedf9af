#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "fairsweep/v1/sweep_spec.pb.h"
#include "server/verdicts/statistics.h"

namespace fairsweep {

// Multiplies a value into a score, where lower is better, and a difference of scores back.
inline double Orientation(v1::Goal goal) { return goal == v1::GOAL_MAXIMIZE ? -1 : 1; }

// Where a cell stands on the metric that picks its side's cell.
struct Standing {
  int n = 0;
  double mean = 0;
  double best_score = 0;
  double worst_score = 0;

  bool operator==(const Standing&) const = default;
};

// What one cell brings to a comparison. Scores are oriented so that lower is better.
struct CellStats {
  // One that is picked on the scores that it is judged on.
  static CellStats FromScores(int cell, std::span<const double> scores, bool diverged);

  int cell = 0;
  Sample sample;
  // What the tests take: `sample`, with the spread that it shares with its side.
  Sample tested;
  Standing standing;
  // A cell with a diverged seed cannot win, but must still be beaten.
  bool diverged = false;
};

// One side of a comparison.
struct SideStats {
  // At least one cell. With `picked_elsewhere` their standings are on another metric than their
  // samples, and only the cell that it picks can win.
  SideStats(std::vector<CellStats> cell_stats, bool picked_elsewhere);

  // The best by standing; the first cell if none has a finite seed.
  CellStats best;
  // Those that the other side must beat.
  std::vector<CellStats> contenders;
  // Those that may win.
  std::vector<CellStats> eligible;
  // The cells that it had to choose from.
  int size;
};

// Why the seeds cannot support a test.
struct Obstacle {
  enum class Kind : uint8_t {
    kNothingFinite,
    kOneSeed,
    kNoSpread,
    kIdentical,
    // Only over all tasks.
    kOffScale,
    kMixedUnits,
    kFewTasks,
    kOneTask,
    kUnscoredPick
  };
  Kind kind;
  int cell;
};

// One side's case that some cell of it beats every contender of the other.
struct OneSidedTest {
  // One-sided, and multiplied by the side's size for having picked its strongest cell.
  double p_value = 1;
  // That cell, and the contender that it beats least clearly. Unset if no cell leads them all.
  std::optional<CellStats> winner;
  std::optional<CellStats> hardest_rival;
  // The side's size.
  int tries = 1;
};

// The test of one comparison, before any correction for other verdicts.
struct TwoSidedTest {
  // Each side's best.
  CellStats candidate;
  CellStats baseline;
  // The cells of both sides that are in contention.
  std::vector<int> contenders;
  // If this is set, the one-sided tests are empty.
  std::optional<Obstacle> obstacle;
  OneSidedTest better;
  OneSidedTest worse;

  double PValue() const;

  // Only the side with the best mean can win.
  bool CandidateLeads() const { return candidate.sample.mean < baseline.sample.mean; }
  const CellStats& Leader() const { return CandidateLeads() ? candidate : baseline; }
  const CellStats& Trailer() const { return CandidateLeads() ? baseline : candidate; }
  const OneSidedTest& LeadersTest() const { return CandidateLeads() ? better : worse; }
};

TwoSidedTest TestSides(const SideStats& candidates, const SideStats& baselines);

// Two one-sided tests that each side, given a head start of `margin`, beats the other. So the
// sides' best cells differ by less than that. Requires a test with no obstacle.
double EquivalencePValue(const SideStats& candidates, const SideStats& baselines, double margin);

}  // namespace fairsweep
