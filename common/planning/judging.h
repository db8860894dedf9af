#pragma once

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Checks the metric and the rule's keys, and fills in their defaults. Errors are SpecErrors.
absl::StatusOr<v1::Judging> ResolveJudging(v1::Judging judging);

}  // namespace fairsweep
