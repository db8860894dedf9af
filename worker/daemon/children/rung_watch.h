#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "common/process/wait.h"
#include "nlohmann/json.hpp"
#include "worker/daemon/children/supervision.h"

namespace fairsweep {

// Stops a trial's command once it has reported the metric at or past its rung. Scripts tend to
// evaluate and then save, so it first leaves a moment for a checkpoint. Not thread-safe.
class RungWatch {
 public:
  // `rungs` is that part of the run's config. Throws if it has not the shape that the planner
  // gives.
  RungWatch(int64_t rung, const nlohmann::json& rungs, AttemptControl control);

  // The same listener, through which the watch follows the command. The watch must outlive it.
  RunListener Around(RunListener listener);

  // Makes it a halt if the rung was reached, unless the command came to a result all the same. How
  // it takes to being stopped is no failure.
  void Conclude(v1::AttemptEnding& ending);

 private:
  void See(const v1::MetricPoint& point);

  int64_t rung_;
  std::string metric_;
  int64_t before_;
  AttemptControl control_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  int64_t saved_at_ = -1;
  // The step of the report that reached the rung.
  std::optional<int64_t> reached_;
  std::optional<Alarm> patience_;
};

}  // namespace fairsweep
