#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "fairsweep/v1/run.pb.h"

namespace fairsweep {

// Reads the values of --state and --where (AXIS=VALUE, or seed=N). Conditions on one axis are
// alternatives, and different axes must all match. The server checks names and values of axes.
absl::StatusOr<v1::RunFilter> ParseRunFilter(std::span<const std::string> states,
                                             std::span<const std::string> conditions);

}  // namespace fairsweep
