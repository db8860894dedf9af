#pragma once

#include <map>
#include <span>
#include <vector>

#include "common/planning/comparison.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// What to train next for a sweep with `bracket: true` or a range of seeds.
struct Course {
  bool empty() const { return new_cells.empty() && seed_counts.empty(); }

  std::vector<Axes> new_cells;
  // The cells that need more seeds, each with its new total.
  std::map<int, int> seed_counts;
};

// Whether a sweep's results can call for more runs.
bool IsSteered(const v1::SweepSpec& spec);

// A pure function of the results, so any server may apply it at any time. Once it has been applied
// it is empty until another run ends.
Course Steer(const Evidence& evidence, std::span<const Comparison> comparisons);

}  // namespace fairsweep
