#include "server/scheduling/retry_policy.h"

#include <algorithm>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace fairsweep {

Transition AfterAttempt(v1::AttemptState ending, Setbacks setbacks, const RetryLimits& limits) {
  switch (ending) {
    case v1::ATTEMPT_STATE_SUCCEEDED:
      return {v1::RUN_STATE_SUCCEEDED};
    case v1::ATTEMPT_STATE_DIVERGED:
      return {v1::RUN_STATE_DIVERGED};
    case v1::ATTEMPT_STATE_HALTED:
      return {v1::RUN_STATE_HALTED};
    case v1::ATTEMPT_STATE_CANCELLED:
      return {v1::RUN_STATE_CANCELLED};
    case v1::ATTEMPT_STATE_FAILED:
      if (++setbacks.failures > limits.after_failure) return {v1::RUN_STATE_FAILED};
      return {v1::RUN_STATE_QUEUED, setbacks};
    case v1::ATTEMPT_STATE_LOST:
      if (++setbacks.lost_leases > limits.after_lost_lease) return {v1::RUN_STATE_FAILED};
      return {v1::RUN_STATE_QUEUED, setbacks};
    case v1::ATTEMPT_STATE_RELEASED:
      return {v1::RUN_STATE_QUEUED, setbacks};
    default:
      LOG(FATAL) << "an attempt cannot end as " << v1::AttemptState_Name(ending);
  }
}

std::string WhatCameInstead(std::span<const std::string> names, std::span<const std::string> log) {
  if (names.empty() && log.empty()) return ": it printed nothing";
  std::string text =
      ": no line of its standard output fitted `read_metrics` or was a JSON object with a number "
      "in it";
  if (!names.empty()) {
    text = absl::StrCat(": it reported ",
                        absl::StrJoin(names.first(std::min(names.size(), kMostNamesShown)), ", "),
                        names.size() > kMostNamesShown ? " and others" : "");
  }
  for (const std::string& line : log) absl::StrAppend(&text, "\n", line);
  return text;
}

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
