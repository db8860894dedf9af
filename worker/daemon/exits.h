#pragma once

#include <stop_token>
#include <string>

#include "absl/time/time.h"
#include "common/process/process.h"

namespace fairsweep {

// What to make of a child's exit.

// Slurm and systemd signal all of a job's processes, in no fixed order. So a process whose child
// has been told to stop waits this long for its own turn, before it calls that a failure.
inline constexpr absl::Duration kStopSignalLag = absl::Seconds(5);

// Whether it ended by SIGTERM or SIGINT, or as a wrapper script does whose program has.
bool EndedByStopSignal(const ExitStatus& exit);

// Whether a child's end is part of `stop`, which is given kStopSignalLag to come if the child
// `met_stop_signal`.
bool IsPartOfStop(bool met_stop_signal, const std::stop_token& stop);

// As ExitStatus::Describe, with the likely cause where there is one.
std::string DescribeExit(const ExitStatus& exit);

}  // namespace fairsweep
