#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fairsweep {

// Part of every run's hash. Raise it when the same run would mean something else: another
// initialisation, batch order, formula or schedule. Changes of rounding alone do not count.
inline constexpr int kNumericsVersion = 1;

// The size of one token in a token file, where it is stored little-endian. See
// docs/reference/data.md.
constexpr int TokenBytes(int64_t vocabulary) {
  if (vocabulary <= 256) return 1;
  return vocabulary <= 65'536 ? 2 : 4;
}

// What precedes each labelled example's tokens: its label and its length, 32 bits each.
inline constexpr int kExampleHeaderBytes = 8;

// The names of metrics, which the trainer reports and the planner checks.

inline constexpr const char* kAccuracy = "accuracy";
inline constexpr const char* kAccuracySlope = "accuracy_slope";
inline constexpr std::string_view kCorruptedAccuracyPrefix = "accuracy_at_";

// With the rate in percent: "accuracy_at_10", "accuracy_at_12.5".
std::string CorruptedAccuracyName(double rate);

// What a metric of the validation data is called on the test split: "test_loss", "test_accuracy".
std::string TestName(std::string_view metric);

}  // namespace fairsweep
