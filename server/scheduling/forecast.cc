#include "server/scheduling/forecast.h"

#include <algorithm>

namespace fairsweep {

Forecast MakeForecast(std::span<const CellWork> cells, int busy_slots) {
  CellWork all;
  for (const CellWork& cell : cells) {
    all.total_steps += cell.total_steps;
    all.steps_left += cell.steps_left;
    all.steps_timed += cell.steps_timed;
    all.seconds_timed += cell.seconds_timed;
  }
  Forecast forecast;
  if (all.total_steps > 0) forecast.progress = 1 - all.steps_left / all.total_steps;
  if (busy_slots == 0 || all.steps_timed == 0) return forecast;

  double total_seconds = 0;
  double longest_seconds = 0;
  for (const CellWork& cell : cells) {
    const CellWork& timed = cell.steps_timed > 0 ? cell : all;
    const double seconds_per_step = timed.seconds_timed / timed.steps_timed;
    total_seconds += cell.steps_left * seconds_per_step;
    longest_seconds = std::max(longest_seconds, cell.longest_steps_left * seconds_per_step);
  }
  forecast.time_left =
      std::min(absl::Seconds(std::max(total_seconds / busy_slots, longest_seconds)),
               absl::Hours(24 * 365 * 100));
  return forecast;
}

}  // namespace fairsweep
