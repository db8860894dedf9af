#include "worker/daemon/idle_clock.h"

namespace fairsweep {

IdleClock::Hold IdleClock::NewHold() {
  {
    const std::scoped_lock lock(mutex_);
    ++holds_;
  }
  const auto end = [this](void*) {
    const std::scoped_lock lock(mutex_);
    --holds_;
    since_ = Clock::now();
  };
  return {nullptr, end};
}

std::optional<absl::Duration> IdleClock::Read() {
  const std::scoped_lock lock(mutex_);
  if (holds_ > 0) return std::nullopt;
  return absl::FromChrono(Clock::now() - since_);
}

}  // namespace fairsweep
