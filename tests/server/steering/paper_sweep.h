#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "common/planning/plan.h"
#include "server/verdicts/evidence.h"
#include "server/verdicts/ruling.h"

namespace fairsweep {

// The value that a seed of a cell comes to. NaN stands for divergence, and infinity for a failure.
using Outcomes = std::function<double(const v1::Cell&, int seed)>;

// A sweep that is steered as the server steers it, with a function in place of training.
struct PaperSweep {
  // Runs it to its end.
  PaperSweep(const Plan& plan, const Outcomes& outcomes);

  std::vector<Ruling> Rulings() const { return Rule(evidence, comparisons); }

  Evidence evidence;
  std::vector<Comparison> comparisons;
};

// The plan of that many tiny transformers, "w8", "w12" and so on, with these further fields.
Plan PaperPlan(int architectures, std::string_view fields);

// Alpha, and two standard errors of a rate that is counted over so many sweeps.
double AlphaAndError(int sweeps);

}  // namespace fairsweep
