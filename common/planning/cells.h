#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "common/planning/comparison.h"
#include "common/planning/plan.h"

namespace fairsweep {

// Fills in the cells and configs of a plan whose spec is resolved and whose seeds are set: each
// architecture at each point of the grid, less what is excluded. Errors are SpecErrors.
absl::Status ExpandCells(Plan& plan);

// Plans cells of a stored sweep at rates that its grid lacks. The plan has the `wanted` cells and
// their configs, numbered from `first_index`, and the seeds that they start with. It fails if that
// would take the sweep over a limit.
absl::StatusOr<Plan> PlanMoreCells(v1::SweepSpec spec, std::span<const Axes> wanted,
                                   int first_index);

}  // namespace fairsweep
