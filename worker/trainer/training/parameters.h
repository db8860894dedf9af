#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <vector>

#include "common/architectures/manifest.h"
#include "worker/trainer/checkpoints/safetensors.h"
#include "worker/trainer/models/model.h"

namespace fairsweep::trainer {

// A model's parameters, laid out by its manifest in flat fp32 buffers, so that clipping and the
// optimizer take the same few calls for any model.
//
// The optimizer moves values(). The model reads weights(), a copy that Publish() refreshes and may
// quantize, and their gradients land in gradients(). Applying those to values() is the
// straight-through estimator, with one quantization a step however many micro-batches it has.
class Parameters {
 public:
  // Draws each parameter from a stream of its own, and publishes them in full precision.
  Parameters(const Manifest& manifest, uint64_t seed, at::Device device);

  // Copies would share the buffers.
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  // Call after values() change, and never between a forward pass and its backward pass.
  void Publish(bool ternary);

  const Weights& weights() const { return weights_; }
  // These three have one layout. Its padding is zero.
  const at::Tensor& values() const { return values_; }
  const at::Tensor& published() const { return published_; }
  const at::Tensor& gradients() const { return gradients_; }

 private:
  at::Tensor values_;
  at::Tensor published_;
  at::Tensor gradients_;
  Weights weights_;                      // Autograd's leaves, within published_.
  std::vector<at::Tensor> quantizable_;  // Views of published_.
};

// Each parameter's part of `buffer`, which is on the CPU and laid out as Parameters' buffers are.
TensorViews ByName(const Manifest& manifest, const at::Tensor& buffer);

}  // namespace fairsweep::trainer
