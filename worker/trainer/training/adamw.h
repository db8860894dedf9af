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

  // Step() in two halves, which is how a GPU takes it. The first puts the rate and the count of
  // steps on the device. The second is the same few kernels every time, and can be captured.
  void Prepare(double lr);
  at::Tensor Apply(const at::Tensor& gradients);

  State state() const { return {mean_, mean_square_, steps_}; }
  // Copies from `state`, which may be on any device.
  void Restore(const State& state);

 private:
  // What divides gradients of this norm to clip them. Undefined if the recipe does not clip.
  at::Tensor Excess(const at::Tensor& norm) const;

  Recipe recipe_;
  at::Tensor values_;
  at::Tensor mean_;
  at::Tensor mean_square_;
  int64_t steps_ = 0;
  at::Tensor prepared_lr_;
  at::Tensor prepared_steps_;
};

}  // namespace fairsweep::trainer
