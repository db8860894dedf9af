#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace fairsweep {

// Reads a length of time as people write it: "90s", "1h30m", "2d", "1.5 Hours". A bare number is
// refused, as Slurm would take it for minutes and most programs for seconds.
absl::StatusOr<absl::Duration> ParseTimeSpan(std::string_view text);

}  // namespace fairsweep
