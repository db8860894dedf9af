#pragma once

#include "absl/time/time.h"
#include "fairsweep/v1/run.pb.h"

namespace fairsweep {

// A worker with a broken device fails every run at once, and left alone would drain the queue.

// A worker is unhealthy from this many quick failures in a row.
inline constexpr int kUnhealthyFailures = 3;

// The worker's quick failures in a row, after it has ended an attempt that took `duration`.
int QuickFailuresAfter(int before, v1::AttemptState ending, absl::Duration duration);

// How long after its latest failure the worker is given no work. With no healthy worker to leave
// the work to, the runs are as likely to be at fault, and a long rest would only stall the queue.
absl::Duration RestAfter(int quick_failures, bool others_are_healthy);

}  // namespace fairsweep
