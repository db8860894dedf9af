#pragma once

#include <optional>
#include <span>
#include <string>

#include "common/planning/comparison.h"
#include "fairsweep/v1/sweep.pb.h"

namespace fairsweep {

struct OnlyRate {
  // As the sweep calls it, such as "optimizer.lr".
  std::string name;
  double value = 0;
};

// The one peak learning rate of all a comparison's cells, from their axes, their options, the
// recipe or the trainer's default. Unset if they have several, or if it cannot be known. Rates for
// a second stage do not count: a side that is trained from scratch gains nothing by them.
std::optional<OnlyRate> FindOnlyRate(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                                     const Comparison& comparison);

}  // namespace fairsweep
