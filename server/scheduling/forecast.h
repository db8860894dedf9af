#pragma once

#include <optional>
#include <span>

#include "absl/time/time.h"

namespace fairsweep {

// One cell's training, summed over its runs.
struct CellWork {
  double total_steps = 0;
  double steps_left = 0;
  // The most steps that any one run has left.
  double longest_steps_left = 0;
  // What attempts have done so far, and the time that it took them.
  double steps_timed = 0;
  double seconds_timed = 0;
};

struct Forecast {
  double progress = 1;
  std::optional<absl::Duration> time_left;
};

// Assumes that the sweep keeps `busy_slots` slots, and that a cell not yet timed is as fast as the
// others.
Forecast MakeForecast(std::span<const CellWork> cells, int busy_slots);

}  // namespace fairsweep
