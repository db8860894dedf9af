#pragma once

#include <stop_token>
#include <thread>
#include <utility>

#include "absl/time/time.h"
#include "common/process/wait.h"

namespace fairsweep {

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
