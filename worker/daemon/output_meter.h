#pragma once

#include <cstddef>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace fairsweep {

// Tells a flood from a program that has much to say. A limit on the total would end a healthy run
// that is only long, so this is a bucket that refills. Not thread-safe.
class OutputMeter {
 public:
  static constexpr int kBurstBytes = 64 << 20;
  static constexpr int kBytesPerSecond = 1 << 20;
  // Short lines are the dearest to handle.
  static constexpr int kBytesPerLine = 64;

  // Counts output that has come by `elapsed` into the attempt. An error says that it is a flood.
  absl::Status Spend(size_t bytes, size_t lines, absl::Duration elapsed);

 private:
  double allowance_ = kBurstBytes;
  absl::Duration counted_to_;
};

}  // namespace fairsweep
