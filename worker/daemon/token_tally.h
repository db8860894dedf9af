#pragma once

#include <cstdint>

#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// Turns the steps that an attempt reports into tokens trained, as a budget counts them: batch times
// context for each step of the recipe. A command whose recipe lacks those trains none. Not
// thread-safe.
class TokenTally {
 public:
  explicit TokenTally(const v1::Assignment& assignment);

  // The tokens of the steps up to this one that are neither counted yet nor in the checkpoint that
  // the attempt starts from.
  double Reach(int64_t step);

 private:
  int64_t counted_step_;
  int64_t last_step_ = 0;
  double tokens_per_step_ = 0;
};

}  // namespace fairsweep
