#include "server/scheduling/health.h"

#include <algorithm>

namespace fairsweep {

int QuickFailuresAfter(int before, v1::AttemptState ending, absl::Duration duration) {
  if (ending == v1::ATTEMPT_STATE_RELEASED) return before;  // It shows nothing either way.
  return ending == v1::ATTEMPT_STATE_FAILED && duration < absl::Seconds(30) ? before + 1 : 0;
}

absl::Duration RestAfter(int quick_failures, bool others_are_healthy) {
  if (quick_failures < kUnhealthyFailures) return absl::ZeroDuration();
  if (!others_are_healthy) return absl::Seconds(2);
  constexpr int kMostDoublings = 6;
  return absl::Seconds(5 << std::min(quick_failures - kUnhealthyFailures, kMostDoublings));
}

}  // namespace fairsweep
