#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>

#include "worker/trainer/models/model.h"

namespace fairsweep::trainer {

// The dropout of one forward pass. The nth call draws from fork n of each row's stream, and numbers
// a row's elements as if it had no padding. So what is dropped depends neither on the device nor on
// the rows beside it.
class Dropout {
 public:
  // `input` must outlive it.
  Dropout(const Input& input, double rate) : input_(&input), rate_(rate) {}

  // `x` is [batch, time, channels].
  at::Tensor Apply(const at::Tensor& x);
  // Factors for attention's [batch, heads, time, time], or undefined if nothing is dropped.
  at::Tensor ForAttention(int64_t heads);

 private:
  bool active() const { return rate_ > 0 && !input_->noise.empty(); }
  float Factor(const RandomStream& stream, int64_t index) const;

  const Input* input_;
  double rate_;
  uint64_t calls_ = 0;
};

}  // namespace fairsweep::trainer
