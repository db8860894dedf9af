#include "worker/daemon/children/rung_watch.h"

#include <algorithm>
#include <utility>

#include "worker/daemon/slots/ending.h"

namespace fairsweep {

RungWatch::RungWatch(int64_t rung, const nlohmann::json& rungs, AttemptControl control)
    : rung_(rung),
      metric_(rungs.at("metric")),
      before_(rungs.at("before")),
      control_(std::move(control)) {}

RunListener RungWatch::Around(RunListener listener) {
  listener.on_points =
      [this, take = std::move(listener.on_points)](std::span<const v1::MetricPoint> points) {
        absl::Status taken = take(points);
        for (const v1::MetricPoint& point : taken.ok() ? points : points.first(0)) See(point);
        return taken;
      };
  listener.on_checkpoint = [this, take = std::move(listener.on_checkpoint)](int64_t step,
                                                                            std::string_view name) {
    // One that runs on past its rung is to resume where it should have stopped, and never with no
    // step left to take, which few scripts expect.
    if (reached_ && (saved_at_ >= *reached_ || step >= before_)) return;
    take(step, name);
    saved_at_ = step;
    if (reached_) control_.Release();
  };
  return listener;
}

void RungWatch::See(const v1::MetricPoint& point) {
  if (reached_) {
    // One step on may be a summary that has no step of its own.
    if (point.step() - 1 > *reached_) control_.Release();
    return;
  }
  // What a command reports as it is being stopped depends on when that happened.
  if (point.name() != metric_ || point.step() < rung_ || point.step() >= before_ ||
      control_.released().stop_requested()) {
    return;
  }
  reached_ = point.step();
  const absl::Duration so_far = absl::FromChrono(std::chrono::steady_clock::now() - start_);
  const absl::Duration patience = saved_at_ >= point.step()
                                      ? absl::ZeroDuration()
                                      : std::max(so_far / 10, absl::Milliseconds(250));
  patience_.emplace(patience, [this] { control_.Release(); });
}

void RungWatch::Conclude(v1::AttemptEnding& ending) {
  patience_.reset();
  if (!reached_ || HasResult(ending)) return;
  ending = MakeEnding(v1::ATTEMPT_STATE_HALTED);
  ending.set_halted_step(*reached_);
}

}  // namespace fairsweep
