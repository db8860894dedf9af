// The names of metrics, which the trainer reports and the planner checks.
#pragma once

#include <string>
#include <string_view>

namespace fairsweep {

inline constexpr const char* kAccuracy = "accuracy";
inline constexpr const char* kAccuracySlope = "accuracy_slope";
inline constexpr std::string_view kCorruptedAccuracyPrefix = "accuracy_at_";

inline constexpr const char* kTestLoss = "test_loss";
inline constexpr const char* kTestBits = "test_bits";
inline constexpr const char* kTestAccuracy = "test_accuracy";

// With the rate in percent: "accuracy_at_10", "accuracy_at_12.5".
std::string CorruptedAccuracyName(double rate);

}  // namespace fairsweep
