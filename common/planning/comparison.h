#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/planning/selector.h"
#include "fairsweep/v1/sweep.pb.h"

namespace fairsweep {

// One value on each of some axes.
using Axes = std::map<std::string, std::string>;

struct Side {
  Selector selector;
  std::vector<int> cells;  // Indexes, ascending.
};

// What one verdict judges: two sides, held at the same setting.
struct Comparison {
  std::optional<int> claim;  // Unset for an automatic pair.
  Axes setting;
  Side candidate;
  Side baseline;
};

// Splits two disjoint sides into a comparison for each setting that both have, in the order of the
// candidate's cells. docs/verdicts.md says which axes make up a setting.
std::vector<Comparison> SplitBySetting(const Side& candidate, const Side& baseline,
                                       std::span<const v1::Cell> cells,
                                       std::span<const std::string> tuning_axes);

// The candidate's cells, then the baseline's.
std::vector<int> CellsOf(const Comparison& comparison);

}  // namespace fairsweep
