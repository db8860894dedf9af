#include "worker/daemon/slots/counters.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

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

absl::Status OutputMeter::Spend(size_t bytes, size_t lines, absl::Duration elapsed) {
  const double seconds = absl::ToDoubleSeconds(elapsed - std::exchange(counted_to_, elapsed));
  allowance_ = std::min<double>(allowance_ + (seconds * kBytesPerSecond), kBurstBytes);
  allowance_ -= static_cast<double>(bytes + (lines * kBytesPerLine));
  if (allowance_ >= 0) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("the command flooded its output: it got ", kBurstBytes >> 20,
                   " MiB ahead of the limit of ", kBytesPerSecond >> 20,
                   " MiB a second, in which a line counts ", kBytesPerLine, " bytes more"));
}

TokenTally::TokenTally(const v1::Assignment& assignment)
    : counted_step_(assignment.resume_from().step()) {
  const auto run =
      nlohmann::json::parse(assignment.run_json(), nullptr, /*allow_exceptions=*/false);
  const auto recipe = run.find("recipe");
  if (recipe == run.end()) return;
  const auto count = [&](const char* name) -> int64_t {
    const auto value = recipe->find(name);
    if (value == recipe->end() || !value->is_number_integer()) return 0;
    return std::max<int64_t>(0, value->get<int64_t>());
  };
  last_step_ = count("steps");
  tokens_per_step_ = static_cast<double>(count("batch")) * static_cast<double>(count("context"));
}

double TokenTally::Reach(int64_t step) {
  step = std::min(step, last_step_);
  if (step <= counted_step_) return 0;
  return static_cast<double>(step - std::exchange(counted_step_, step)) * tokens_per_step_;
}

}  // namespace fairsweep
