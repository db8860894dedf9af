#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>

#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

// Clipping by global norm, then AdamW with decay on everything, over one flat buffer.
class AdamW {
 public:
  // All that it remembers. The moments are laid out as the values are.
  struct State {
    at::Tensor mean;
    at::Tensor mean_square;
    int64_t steps = 0;
  };

  // Shares `values`, which Step() moves in place.
  AdamW(const Recipe& recipe, at::Tensor values);

  // Forgets all earlier gradients.
  void Restart();

  // Clips `gradients` in place, and returns their norm before that. Never waits for the device.
  at::Tensor Step(const at::Tensor& gradients, double lr);

  State state() const { return {mean_, mean_square_, steps_}; }
  // Copies from `state`, which may be on any device.
  void Restore(const State& state);

 private:
  Recipe recipe_;
  at::Tensor values_;
  at::Tensor mean_;
  at::Tensor mean_square_;
  int64_t steps_ = 0;
};

}  // namespace fairsweep::trainer
