#pragma once

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Checks `priority`, `device` and `timeout`, and spells out the device. Errors are SpecErrors.
absl::StatusOr<v1::Scheduling> ResolveScheduling(v1::Scheduling scheduling);

}  // namespace fairsweep
