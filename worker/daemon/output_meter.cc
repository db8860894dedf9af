#include "worker/daemon/output_meter.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace fairsweep {

absl::Status OutputMeter::Spend(size_t bytes, size_t lines, absl::Duration elapsed) {
  const double seconds = absl::ToDoubleSeconds(elapsed - std::exchange(counted_to_, elapsed));
  allowance_ = std::min<double>(allowance_ + (seconds * kBytesPerSecond), kBurstBytes);
  allowance_ -= static_cast<double>(bytes + (lines * kBytesPerLine));
  if (allowance_ >= 0) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("the command flooded its output: it got ", kBurstBytes >> 20,
                   " MiB ahead of the limit of ", kBytesPerSecond >> 20,
                   " MiB a second, in which a line counts ", kBytesPerLine, " bytes more"));
}

}  // namespace fairsweep
