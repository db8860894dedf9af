#pragma once

#include "absl/status/statusor.h"
#include "client/commands/session.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// Shows a sweep's progress on `fd` until it ends, and returns its last state. It waits out a pause
// and a server's absence. Ctrl-C ends the process and leaves the sweep running.
absl::StatusOr<v1::WatchSweepResponse> FollowSweep(Session& session, const v1::Sweep& sweep,
                                                   int fd);

}  // namespace fairsweep
