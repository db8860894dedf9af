#pragma once

#include <optional>
#include <vector>

#include "server/verdicts/evidence.h"
#include "server/verdicts/side_tests.h"

namespace fairsweep {

// In a tuned sweep a round stands for a seed, so that the luck of the tuning counts as noise.

// Sets the results of a tuned sweep from its rounds. A round's score is the mean of its fresh
// seeds. It has none if any of them has none.
void ScoreRounds(Evidence& evidence);

// Of `cells`, the one with the best trial in a round that is counted from 0. Unset until each has
// ended that round.
std::optional<int> CellOfRound(const Evidence& evidence, std::span<const int> cells, int round);

// One side in the rounds that both sides have a score in.
struct SideInRounds {
  // Unpaired.
  SideStats Stats() const;

  // The one that was picked most often.
  int cell = 0;
  // Lower is better.
  std::vector<double> scores;
  // The mean variance between the fresh seeds of a round.
  double variance_within = 0;
  // In any of its rounds, paired or not.
  bool diverged = false;
};

// A comparison's first rounds. In each, a side of several cells is the one with the best trial, so
// that picking it is part of the tuning.
struct PairedRounds {
  PairedRounds(const Evidence& evidence, const Comparison& comparison, const Measure& measure,
               int count = CellResults::kAllSeeds);

  // The deviation that tuning again adds to a side's score, beyond its fresh seeds' noise.
  static double TuningSpread(const SideInRounds& side, int fresh_seeds);

  SideInRounds candidate;
  SideInRounds baseline;
};

// Sides whose test is the paired t-test. Differences that are all equal give that no spread to go
// by, and the test is then Welch's.
std::pair<SideStats, SideStats> PairedSides(const SideInRounds& candidate,
                                            const SideInRounds& baseline);

// The most that one of the cell's rounds has had, or as planned before any has a pick. Points that
// cannot be built make them fewer.
int TrialsOfRound(const Evidence& evidence, int cell);

// What the trials of one of the cell's rounds come to in full runs, in the mean over the rounds
// that have a pick, or else as planned. A trial counts as far as it was ranked.
double SpentOnTrials(const Evidence& evidence, int cell);

// Whether each pick of the cell's first rounds gave one value with all its seeds.
bool IgnoresSeeds(const Evidence& evidence, int cell, int count = CellResults::kAllSeeds);

// Whether one of the cell's first rounds has a trial with no result, which might have been picked.
bool LacksTrials(const Evidence& evidence, int cell, int count);

}  // namespace fairsweep
