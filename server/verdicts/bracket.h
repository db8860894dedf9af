#pragma once

#include <span>
#include <vector>

#include "common/planning/comparison.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// How far `bracket: true` has come. It follows from each cell's first seeds alone, so later seeds
// do not change it.
struct Bracketing {
  // The cells to add now.
  std::vector<Axes> new_cells;
  // For each cell, whether its rates may still be extended, so that its looks must wait.
  std::vector<bool> is_pending;
};

// Cells that are compared, directly or through others, are extended together, so both sides of a
// claim always have the same rates. A pure function.
Bracketing Bracket(const Evidence& evidence, std::span<const Comparison> comparisons);

}  // namespace fairsweep
