#pragma once

#include <cstdint>

#include "worker/trainer/models/dropout.h"
#include "worker/trainer/models/parts.h"

namespace fairsweep::trainer {

// The forward pass of EncoderManifest. A family supplies how positions are mixed and pooled.
// `present` is [batch, time], and false for padding.
class Encoder : public Model {
 public:
  Encoder(const Options& options, Weights weights);

  at::Tensor Logits(const Input& input, Observations* observations) const final;

 protected:
  virtual at::Tensor Mix(const at::Tensor& x, const at::Tensor& present, const Scope& block,
                         Dropout& dropout) const = 0;
  // To [batch, channels].
  virtual at::Tensor Pool(const at::Tensor& x, const at::Tensor& present) const = 0;

 private:
  int64_t layers_;
  double dropout_rate_;
  Weights weights_;
};

}  // namespace fairsweep::trainer
