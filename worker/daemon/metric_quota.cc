#include "worker/daemon/metric_quota.h"

#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"

namespace fairsweep {

absl::Status MetricQuota::Spend(std::span<const v1::MetricPoint> points) {
  point_count_ += std::ssize(points);
  if (point_count_ > kMaxMetricPoints) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the run went over the limit of ", kMaxMetricPoints, " metric points in an attempt"));
  }
  for (const v1::MetricPoint& point : points) {
    names_.insert(point.name());
    if (names_.size() > kMaxMetricNames) {
      return absl::ResourceExhaustedError(
          absl::StrCat("with ", Quote(point.name()), " the run went over the limit of ",
                       kMaxMetricNames, " metric names in an attempt"));
    }
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
