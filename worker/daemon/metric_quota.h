#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_set>

#include "absl/status/status.h"
#include "fairsweep/v1/run.pb.h"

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

}  // namespace fairsweep
