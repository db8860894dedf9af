#include "worker/daemon/step_counter.h"

#include <algorithm>
#include <limits>

namespace fairsweep {
namespace {

int64_t After(int64_t step) { return step < std::numeric_limits<int64_t>::max() ? step + 1 : step; }

}  // namespace

void StepCounter::Assign(ParsedLine& line) {
  if (!line.has_step) {
    line.step = highest_;
    for (const v1::MetricPoint& point : line.points) {
      line.step = std::max(line.step, After(LastStepOf(point.name())));
    }
  }
  for (v1::MetricPoint& point : line.points) {
    int64_t& last = last_steps_[point.name()];
    last = line.step >= last ? line.step : After(last);
    point.set_step(last);
    highest_ = std::max(highest_, last);
  }
  if (line.checkpoint) {
    last_checkpoint_ = line.step = std::max(line.step, After(last_checkpoint_));
  }
}

int64_t StepCounter::LastStepOf(const std::string& name) const {
  const auto found = last_steps_.find(name);
  return found == last_steps_.end() ? resumed_at_ : found->second;
}

}  // namespace fairsweep
