#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/comparison.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The comparisons that a sweep's report judges: those of its claims, or with none the automatic
// pairs. `cells[i]` has index i. Errors are SpecErrors.
absl::StatusOr<std::vector<Comparison>> ResolveClaims(const v1::SweepSpec& spec,
                                                      std::span<const v1::Cell> cells,
                                                      std::vector<std::string>& notes);

}  // namespace fairsweep
