#include "client/input/sweep_name.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "common/base/text.h"

namespace fairsweep {

std::string SweepNameFor(const std::filesystem::path& file) {
  constexpr size_t kMaxBytes = 100;
  std::string stem = ToStorableText(file.stem().string(), kMaxBytes);
  absl::StripAsciiWhitespace(&stem);
  if (stem.empty() || !IsPrintable(stem)) return "sweep";
  // Digits alone would be taken for an id.
  return std::ranges::all_of(stem, absl::ascii_isdigit) ? "sweep-" + stem : stem;
}

}  // namespace fairsweep
