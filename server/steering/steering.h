// What a sweep's results call for next. All of it is pure: history in, actions out.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "common/planning/comparison.h"
#include "server/verdicts/evidence.h"
#include "server/verdicts/ruling.h"

// Each has a file in this folder. A method sees the actions of those before it.
#define FAIRSWEEP_STEERING_METHODS(X) \
  X(Bracketing)                       \
  X(MoreSeeds)                        \
  X(TuningInRounds)

namespace fairsweep {

// A trial as it is to be, in a round that is numbered from 1.
struct TrialOrder {
  int cell;
  int round;
  Trial trial;
};

struct Actions {
  bool empty() const {
    return new_cells.empty() && seed_counts.empty() && trained.empty() && stopped.empty() &&
           picked.empty();
  }

  std::vector<Axes> new_cells;  // Distinct, and none that the sweep has.
  // The cells that need more seeds, each with its new total.
  std::map<int, int> seed_counts;
  // The cells that may yet get neighbours, so that their verdicts must wait.
  std::set<int> pending_cells;
  // Trials to train as far as their rung: new ones, and those that are promoted.
  std::vector<TrialOrder> trained;
  // Trials that end at their rung, in their `state`.
  std::vector<TrialOrder> stopped;
  // Trials whose points get their rounds' fresh seeds, in place of any that those have.
  std::vector<TrialOrder> picked;
};

// server/upkeep/steer_sweeps.cc calls a method, under the sweep's lock, whenever runs have ended.
// It keeps no state, so any server may call it at any time. Once its actions have been applied it
// must add none until another run ends: after asking for 5 seeds, it finds 5 and is content.
struct SteeringMethod {
  bool (*is_asked_for)(const v1::SweepSpec& spec);
  void (*steer)(const Evidence& evidence, std::span<const Comparison> comparisons,
                Actions& actions);
  // Whether it gives `pending_cells`, so that reports must call it too.
  bool delays_verdicts = false;
};

#define FAIRSWEEP_DECLARE_METHOD(Name) SteeringMethod Name();
FAIRSWEEP_STEERING_METHODS(FAIRSWEEP_DECLARE_METHOD)
#undef FAIRSWEEP_DECLARE_METHOD

// Tuning groups that are compared with each other, directly or through others.
using LinkedGroups = std::vector<std::vector<int>>;
std::vector<LinkedGroups> LinkGroups(const Evidence& evidence,
                                     std::span<const Comparison> comparisons);

// Whether a sweep's results can call for more runs.
bool IsSteered(const v1::SweepSpec& spec);

Actions Steer(const Evidence& evidence, std::span<const Comparison> comparisons);

// For each cell, the full runs that it is likely to have had in the end, with its share of those of
// the rates that bracketing is likely to add. It serves the time left, and decides nothing.
std::vector<double> ExpectedRuns(const Evidence& evidence, std::span<const Comparison> comparisons);

// The rulings as they stand, with the cells that steering has pending.
std::vector<Ruling> Rule(const Evidence& evidence, std::span<const Comparison> comparisons);

}  // namespace fairsweep
