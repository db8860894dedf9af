#include "common/base/thousands.h"

#include <iterator>

namespace fairsweep {

std::string FormatThousands(int64_t count) {
  std::string digits = std::to_string(count);
  const int64_t first = count < 0 ? 1 : 0;
  for (int64_t at = std::ssize(digits) - 3; at > first; at -= 3) digits.insert(at, ",");
  return digits;
}

}  // namespace fairsweep
