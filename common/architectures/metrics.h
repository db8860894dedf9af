// The names of a classifier's metrics, which the trainer reports and the planner checks.
#pragma once

#include <string>
#include <string_view>

namespace fairsweep {

inline constexpr const char* kAccuracy = "accuracy";
inline constexpr const char* kAccuracySlope = "accuracy_slope";
inline constexpr std::string_view kCorruptedAccuracyPrefix = "accuracy_at_";

// With the rate in percent: "accuracy_at_10", "accuracy_at_12.5".
std::string CorruptedAccuracyName(double rate);

}  // namespace fairsweep
