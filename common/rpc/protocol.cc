#include "common/rpc/protocol.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_split.h"
#include "common/base/text.h"

namespace fairsweep {

bool IsMetricName(std::string_view name) {
  return !name.empty() && name.size() <= kMaxMetricNameBytes && IsPrintable(name);
}

bool IsCheckpointPath(std::string_view path) {
  constexpr size_t kMaxPathBytes = 255;
  if (path.size() > kMaxPathBytes || !IsPrintable(path)) return false;
  const std::vector<std::string_view> parts = absl::StrSplit(path, '/');
  return std::ranges::none_of(
      parts, [](std::string_view part) { return part.empty() || part == "." || part == ".."; });
}

}  // namespace fairsweep
