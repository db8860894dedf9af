#include "server/scheduling/forecast.h"

#include <algorithm>

namespace fairsweep {

Forecast MakeForecast(const SweepWork& work, int running, int queued) {
  const std::vector<CellWork>& cells = work.cells;
  CellWork all;
  for (const CellWork& cell : cells) {
    all.total_steps += cell.total_steps;
    all.steps_left += cell.steps_left;
    all.steps_timed += cell.steps_timed;
    all.seconds_timed += cell.seconds_timed;
  }
  const double to_come = std::max(0.0, work.expected_steps.value_or(0) - all.total_steps);
  Forecast forecast;
  if (all.total_steps > 0) {
    forecast.progress = (all.total_steps - all.steps_left) / (all.total_steps + to_come);
  }
  if (running == 0 || all.steps_timed == 0 || !work.expected_steps) return forecast;

  double total_seconds = 0;
  double longest_seconds = 0;
  double seconds_to_come = 0;
  for (const CellWork& cell : cells) {
    const CellWork& timed = cell.steps_timed > 0 ? cell : all;
    const double seconds_per_step =
        std::max(timed.seconds_timed / timed.steps_timed,
                 cell.seconds_in_the_dark / std::max(cell.run_steps, 1.0));
    total_seconds += cell.steps_left * seconds_per_step;
    seconds_to_come += to_come * cell.total_steps / all.total_steps * seconds_per_step;
    longest_seconds = std::max(longest_seconds, cell.longest_steps_left * seconds_per_step);
  }
  const int slots_to_come = queued > 0 ? running : std::max(running, work.most_running);
  const double seconds =
      std::max(total_seconds / running, longest_seconds) + seconds_to_come / slots_to_come;
  forecast.time_left = std::min(absl::Seconds(seconds), absl::Hours(24 * 365 * 100));
  return forecast;
}

}  // namespace fairsweep
