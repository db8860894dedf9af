#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_set>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// Holds one attempt to kMaxMetricNames and kMaxMetricPoints. Not thread-safe.
class MetricQuota {
 public:
  // Counts the points. An error names the limit that they pass.
  absl::Status Spend(std::span<const v1::MetricPoint> points);

 private:
  std::unordered_set<std::string> names_;
  int64_t point_count_ = 0;
};

// Tells a flood from a program that has much to say. A limit on the total would end a healthy run
// that is only long, so this is a bucket that refills. Not thread-safe.
class OutputMeter {
 public:
  static constexpr int kBurstBytes = 64 << 20;
  static constexpr int kBytesPerSecond = 1 << 20;
  // Short lines are the dearest to handle.
  static constexpr int kBytesPerLine = 64;

  // Counts output that has come by `elapsed` into the attempt. An error says that it is a flood.
  absl::Status Spend(size_t bytes, size_t lines, absl::Duration elapsed);

 private:
  double allowance_ = kBurstBytes;
  absl::Duration counted_to_;
};

// Turns the steps that an attempt reports into tokens trained, as a budget counts them: batch times
// context for each step of the recipe. A command whose recipe lacks those trains none. Not
// thread-safe.
class TokenTally {
 public:
  explicit TokenTally(const v1::Assignment& assignment);

  // The tokens of the steps up to this one that are neither counted yet nor in the checkpoint that
  // the attempt starts from.
  double Reach(int64_t step);

 private:
  int64_t counted_step_;
  int64_t last_step_ = 0;
  double tokens_per_step_ = 0;
};

}  // namespace fairsweep
