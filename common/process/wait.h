#pragma once

#include <stop_token>
#include <thread>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"

namespace fairsweep {

// Both measure on the steady clock, so setting the time of day does not disturb them.

// Returns false, and early, if a stop is requested. `duration` is finite.
bool SleepFor(absl::Duration duration, const std::stop_token& stop);

// For what another process does without telling: checks `condition` at once, then often at first
// and 50 times a second later on. Returns false if `timeout`, which may be infinite, or a stop
// comes first.
bool PollUntil(absl::FunctionRef<bool()> condition, absl::Duration timeout,
               const std::stop_token& stop = {});

// Calls a function on a thread of its own after a finite delay, unless it is destroyed first. The
// destructor waits for a call that has begun.
class Alarm {
 public:
  template <typename Function>
  Alarm(absl::Duration delay, Function ring)
      : thread_([delay, ring = std::move(ring)](const std::stop_token& destroyed) {
          if (SleepFor(delay, destroyed)) ring();
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace fairsweep
