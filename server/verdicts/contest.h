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

// What one cell brings to a comparison. Scores are oriented so that lower is better.
struct Entrant {
  static Entrant FromScores(int cell, std::span<const double> scores, bool diverged);

  int cell = 0;
  Sample sample;
  double best_score = 0;
  double worst_score = 0;
  // A cell with a diverged seed cannot win, but must still be beaten.
  bool diverged = false;
};

// Why the seeds cannot support a test.
struct Obstacle {
  enum class Kind : uint8_t { kNothingFinite, kOneSeed, kNoSpread };
  Kind kind;
  int cell;
};

// One side's case that some cell of it beats every contender of the other.
struct Challenge {
  // One-sided, and multiplied by the side's size for having picked its strongest cell.
  double p_value = 1;
  // That cell, and the contender that it beats least clearly. Unset if no cell leads them all.
  std::optional<Entrant> champion;
  std::optional<Entrant> hardest_rival;
};

// The test of one comparison, before any correction for other verdicts.
struct Contest {
  // Each side's best mean; its first cell if it has no finite seed.
  Entrant candidate;
  Entrant baseline;
  // The cells of both sides that are in contention.
  std::vector<int> contenders;
  // If this is set, the challenges are empty.
  std::optional<Obstacle> obstacle;
  Challenge better;
  Challenge worse;

  double PValue() const;

  // Only the side with the best mean can win.
  bool CandidateLeads() const { return candidate.sample.mean < baseline.sample.mean; }
  const Entrant& Leader() const { return CandidateLeads() ? candidate : baseline; }
  const Entrant& Trailer() const { return CandidateLeads() ? baseline : candidate; }
  const Challenge& LeadersChallenge() const { return CandidateLeads() ? better : worse; }
};

// Both sides have at least one cell.
Contest HoldContest(std::span<const Entrant> candidates, std::span<const Entrant> baselines);

// Two one-sided tests that each side, given a head start of `margin`, beats the other. So the
// sides' best cells differ by less than that. Requires a contest with no obstacle.
double EquivalencePValue(std::span<const Entrant> candidates, std::span<const Entrant> baselines,
                         double margin);

}  // namespace fairsweep
