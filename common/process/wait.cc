#include "common/process/wait.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace fairsweep {

bool SleepFor(absl::Duration duration, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, absl::ToChronoNanoseconds(duration),
                                         [] { return false; });
  return !stop.stop_requested();
}

bool PollUntil(absl::FunctionRef<bool()> condition, absl::Duration timeout,
               const std::stop_token& stop) {
  const auto start = std::chrono::steady_clock::now();
  while (!condition()) {
    const absl::Duration waited = absl::FromChrono(std::chrono::steady_clock::now() - start);
    const absl::Duration pause =
        std::clamp(waited / 4, absl::Milliseconds(1), absl::Milliseconds(20));
    if (waited >= timeout || !SleepFor(pause, stop)) return false;
  }
  return true;
}

}  // namespace fairsweep
