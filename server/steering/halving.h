#pragma once

#include <span>
#include <vector>

#include "server/verdicts/evidence.h"

namespace fairsweep {

// Where successive halving has got to in one batch of trials.
struct Halving {
  // Each as it is to be. Those that are so already are left out.
  std::vector<Trial> promoted;
  std::vector<Trial> stopped;
  // Once none is to be promoted: the best that went to the end. Null if all have lost.
  const Trial* winner = nullptr;
};

// The lowest rung at which a batch of `batch_size` has some of `count` trials to prune.
int FirstRung(int count, int batch_size);

// Works it out anew from the scores, so that a trial which is rerun after a failure takes the place
// that it would have had. None of the trials is queued, running or cancelled.
Halving Halve(std::span<const Trial> trials, int batch_size, v1::Goal goal);

}  // namespace fairsweep
