#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/time/time.h"

namespace fairsweep {

// Measures how long a worker has held no attempt, on the steady clock and across its sessions.
// Thread-safe.
class IdleClock {
 public:
  // The worker is not idle while any copy of one lives. It must not outlive its clock.
  using Hold = std::shared_ptr<void>;

  [[nodiscard]] Hold NewHold();

  // The time since the last hold ended, or else since construction. Nothing during a hold.
  std::optional<absl::Duration> Read();

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  int holds_ = 0;                           // Guarded by mutex_.
  Clock::time_point since_ = Clock::now();  // Guarded by mutex_.
};

}  // namespace fairsweep
