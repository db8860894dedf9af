#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/selector.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// One value on each of some axes.
using Axes = std::map<std::string, std::string>;

struct Side {
  Selector selector;
  std::vector<int> cells;  // Indexes, ascending.
};

// The sides at one value of the axis that a comparison goes along.
struct Part {
  std::string value;
  // Of its own comparison.
  int position = 0;
  std::vector<int> candidate;
  std::vector<int> baseline;
};

// What one verdict judges: two sides, held in the same condition.
struct Comparison {
  std::optional<int> claim;  // Unset for an automatic pair.
  // Users know it as the verdict's setting. In the code that word is for the keys of a recipe.
  Axes condition;
  Side candidate;
  Side baseline;
  // For one over all tasks, whose sides have the cells of all its parts: those, and the tasks that
  // only one side has.
  std::vector<Part> parts;
  std::vector<std::string> missing;
};

// Splits two disjoint sides into a comparison for each condition that both have, in the order of
// the candidate's cells. docs/reference/verdicts.md says which axes make up one.
std::vector<Comparison> SplitByCondition(const Side& candidate, const Side& baseline,
                                         std::span<const v1::Cell> cells,
                                         std::span<const std::string> tuning_axes);

// The candidate's cells, then the baseline's.
std::vector<int> CellsOf(const Comparison& comparison);

// The comparisons that a sweep's report judges: those of its claims, or with none the automatic
// pairs, and last those over all tasks. `cells[i]` has index i. Errors are SpecErrors.
absl::StatusOr<std::vector<Comparison>> ResolveClaims(const v1::SweepSpec& spec,
                                                      std::span<const v1::Cell> cells,
                                                      std::vector<std::string>& notes);

}  // namespace fairsweep
