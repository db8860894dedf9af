#include "worker/daemon/step_counter.h"

#include <algorithm>
#include <limits>

namespace fairsweep {
namespace {

int64_t After(int64_t step) { return step < std::numeric_limits<int64_t>::max() ? step + 1 : step; }

}  // namespace

void StepCounter::Assign(ParsedLine& line) {
  int64_t step = line.has_step ? line.step : highest_;
  if (!line.has_step || ComesAfterItsMetrics(line)) {
    // A summary at the end comes after the last step whether or not it repeats that step's values,
    // so that all seeds end alike. Further copies, as from each of several processes, add nothing.
    const bool is_further_copy =
        std::ranges::all_of(line.points, [&](const v1::MetricPoint& point) {
          const LastPoint last = LastOf(point.name());
          return line.has_step && last.own_step == line.step && last.step != line.step &&
                 last.value == point.value();
        });
    for (const v1::MetricPoint& point : line.points) {
      const int64_t last = LastOf(point.name()).step;
      step = std::max(step, is_further_copy ? last : After(last));
    }
  }
  for (v1::MetricPoint& point : line.points) {
    const int64_t last = LastOf(point.name()).step;
    point.set_step(step >= last ? step : After(last));
    last_points_[point.name()] = {point.step(), point.value(), line.step};
    highest_ = std::max(highest_, point.step());
    if (!line.has_step || point.step() != line.step) {
      highest_made_up_ = std::max(highest_made_up_, point.step());
    }
  }
}

int64_t StepCounter::AssignCheckpoint(std::optional<int64_t> given) {
  last_checkpoint_ =
      std::max({given.value_or(highest_), highest_made_up_, After(last_checkpoint_)});
  return last_checkpoint_;
}

StepCounter::LastPoint StepCounter::LastOf(const std::string& name) const {
  const auto found = last_points_.find(name);
  return found == last_points_.end() ? LastPoint{resumed_at_} : found->second;
}

// A line that brings a new metric to its step stays there, though it may share a key such as "time"
// with the line before.
// So does one at the step that the attempt resumed from, as it is about the same weights.
bool StepCounter::ComesAfterItsMetrics(const ParsedLine& line) const {
  return std::ranges::all_of(line.points, [&](const v1::MetricPoint& point) {
    const LastPoint last = LastOf(point.name());
    return last.step > line.step || (last.step == line.step && last.value.has_value());
  });
}

}  // namespace fairsweep
