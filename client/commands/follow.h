#pragma once

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/session/session.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// Shows a sweep's progress on `fd` until it ends, and returns its last state. It waits out a pause
// and a server's absence. Ctrl-C ends the process and leaves the sweep running.
absl::StatusOr<v1::WatchSweepResponse> FollowSweep(Session& session, const v1::Sweep& sweep,
                                                   int fd);

// If runs of `sweep` failed or it was stopped, notes the first few causes and the commands that
// follow up on them.
absl::Status NoteFailures(Session& session, const v1::Sweep& sweep);

// The command that submits the sweep's file as it is now.
std::string SuggestResubmitting(const Session& session, const v1::SweepSpec& spec);

// The result of having waited for `sweep`: an error if runs failed or were cancelled. A run that
// diverged is a result.
absl::Status CheckFinished(const v1::Sweep& sweep);

}  // namespace fairsweep
