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
  std::string text = ": no line of its standard output was a JSON object with a number in it";
  if (!names.empty()) {
    text = absl::StrCat(": it reported ",
                        absl::StrJoin(names.first(std::min(names.size(), kMostNamesShown)), ", "),
                        names.size() > kMostNamesShown ? " and others" : "");
  }
  for (const std::string& line : log) absl::StrAppend(&text, "\n", line);
  return text;
}

}  // namespace fairsweep
