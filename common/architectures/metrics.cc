#include "common/architectures/metrics.h"

#include <array>
#include <charconv>

namespace fairsweep {

std::string CorruptedAccuracyName(double rate) {
  constexpr int kDigits = 6;  // Few enough to hide the rounding of 100 * rate.
  std::array<char, 32> percent{};
  const auto written = std::to_chars(percent.data(), percent.data() + percent.size(), 100 * rate,
                                     std::chars_format::general, kDigits);
  return std::string(kCorruptedAccuracyPrefix).append(percent.data(), written.ptr);
}

}  // namespace fairsweep
