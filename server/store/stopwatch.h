#pragma once

#include <algorithm>
#include <chrono>

#include "absl/time/time.h"

namespace fairsweep::store {

// Times work on the database, on the steady clock.
class Stopwatch {
 public:
  absl::Duration Elapsed() const {
    return absl::FromChrono(std::chrono::steady_clock::now() - start_);
  }

  // How long to rest before repeating the work, so that however slow a huge sweep makes it, it
  // takes no more than a small share of a connection.
  absl::Duration Rest(absl::Duration least, absl::Duration most) const {
    return std::clamp(10 * Elapsed(), least, most);
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace fairsweep::store
