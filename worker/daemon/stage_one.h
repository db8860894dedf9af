#pragma once

#include <cstdint>
#include <optional>

#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// The last step of stage one, if the run is the trainer's and has a split schedule. The server
// caches that step's checkpoint for other runs, so no later one supersedes it. And a run that is
// told to start from it may have been given another's, so it goes ahead even if that is unusable.
std::optional<int64_t> StageOneStep(const v1::Assignment& assignment);

}  // namespace fairsweep
