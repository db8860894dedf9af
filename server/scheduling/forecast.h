#pragma once

#include <optional>
#include <vector>

#include "absl/time/time.h"

namespace fairsweep {

// One cell's training, summed over its runs.
struct CellWork {
  double total_steps = 0;
  double steps_left = 0;
  // The most steps that any one run has left.
  double longest_steps_left = 0;
  // Those of one whole run.
  double run_steps = 0;
  // What attempts have done so far, and the time that it took them.
  double steps_timed = 0;
  double seconds_timed = 0;
  // The longest that a run has gone on of which nothing tells how far it is.
  double seconds_in_the_dark = 0;
};

struct Forecast {
  double progress = 1;
  std::optional<absl::Duration> time_left;
};

// A sweep's training, with that which steering has yet to ask for.
struct SweepWork {
  std::vector<CellWork> cells;
  // The steps that it is likely to come to. 0 if it will not grow, and unset if that is not known.
  std::optional<double> expected_steps = 0;
  // The most runs that it has had in progress.
  int most_running = 0;
};

// Assumes that the sweep keeps the slots that it has, or while nothing is queued will get back as
// many as it has had, and that a cell not yet timed is as fast as the others, unless a run in the
// dark shows that it is not. Such a run takes at least as long again.
Forecast MakeForecast(const SweepWork& work, int running, int queued);

}  // namespace fairsweep
