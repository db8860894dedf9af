#pragma once

#include <random>
#include <span>
#include <string_view>
#include <vector>

#include "common/planning/plan.h"
#include "server/verdicts/ruling.h"
#include "tests/server/steering/landscapes/landscape.h"

namespace fairsweep {

// A tuned sweep that is steered as the server steers it, with a landscape for each cell.
class PaperRounds {
 public:
  // Runs it to its end, with `random` for its noise and its `tuning.seed`.
  PaperRounds(const Plan& plan, std::span<const Landscape> sides, std::mt19937_64& random);

  std::vector<Ruling> Rulings() const { return Rule(evidence, comparisons_, {}); }

  // The final loss of a round's pick without noise. NaN if it has none.
  double TrueScore(int cell, int round) const;

  // In full runs, the mean over the cells.
  double cost = 0;
  Evidence evidence;

 private:
  std::span<const Comparison> comparisons_;
  std::span<const Landscape> sides_;
};

// The plan of a command for each side, with a range from 0 to 1 for each of its dimensions.
// `tuning` has further fields of that, in protobuf's JSON form.
Plan PlanOfRounds(std::span<const Landscape> sides, std::string_view tuning = "");

// What a seed adds to a curve, in deviations. Its points agree more than they differ.
LossCurve DrawNoise(std::mt19937_64& random);

}  // namespace fairsweep
