#pragma once

#include "absl/status/status.h"
#include "client/commands/session.h"
#include "fairsweep/v1/sweep.pb.h"

namespace fairsweep {

// If runs of `sweep` failed or it was stopped, notes the first few causes and the commands that
// follow up on them.
absl::Status NoteFailures(Session& session, const v1::Sweep& sweep);

// The command that submits the sweep's file as it is now.
std::string SuggestResubmitting(const Session& session, const v1::SweepSpec& spec);

// The result of having waited for `sweep`: an error if runs failed or were cancelled. A run that
// diverged is a result.
absl::Status CheckFinished(const v1::Sweep& sweep);

}  // namespace fairsweep
