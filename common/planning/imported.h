#pragma once

#include "absl/status/statusor.h"
#include "common/planning/plan.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// Checks results from elsewhere, and gives the plan that they fill. Its configs are empty objects,
// and it has no seeds. Every error is InvalidArgument; one in the spec is a SpecError.
absl::StatusOr<Plan> PlanImport(const v1::ImportResultsRequest& request);

}  // namespace fairsweep
