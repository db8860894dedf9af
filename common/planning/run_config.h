#pragma once

#include <nlohmann/json.hpp>

#include "absl/status/statusor.h"
#include "common/planning/grid.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// These complete an architecture's part of a config to all that decides a cell's results except the
// seed. The spec's data is resolved. Errors are SpecErrors.

// As the trainer reads it. It holds steps, not the budget and split that led to them, so that cells
// which train alike share their runs.
absl::StatusOr<nlohmann::json> MakeTrainerConfig(nlohmann::json config, const v1::SweepSpec& spec,
                                                 const Grid& grid, const GridPoint& point);

// With every setting as the user wrote it, and the steps too if there is a budget.
absl::StatusOr<nlohmann::json> MakeCommandConfig(nlohmann::json config, const v1::SweepSpec& spec,
                                                 const Grid& grid, const GridPoint& point);

}  // namespace fairsweep
