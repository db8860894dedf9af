#pragma once

#include <ATen/core/Tensor.h>

#include <optional>
#include <vector>

#include "common/architectures/manifest.h"
#include "worker/trainer/checkpoints/safetensors.h"
#include "worker/trainer/data/token_file.h"
#include "worker/trainer/models/model.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

// A model's parameters, laid out by its manifest in flat fp32 buffers, so that clipping and the
// optimizer take the same few calls for any model.
//
// The optimizer moves values(). The model reads weights(), and their gradients land in gradients().
// In a ternary run weights() are a copy that Publish() refreshes and may quantize. Applying their
// gradients to values() is the straight-through estimator, with one quantization a step however
// many passes it has.
//
// A frozen parameter is among weights() and in no buffer. On a CPU it is read where its file is
// mapped, so that a machine's trainers share it.
class Parameters {
 public:
  // Draws each parameter from a stream of its own, and publishes them in full precision. Throws
  // BadInput if the file of a frozen one will not do.
  Parameters(const Run& run, const Manifest& manifest, at::Device device);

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
  std::optional<MappedFile> frozen_;
  at::Tensor values_;
  at::Tensor published_;
  at::Tensor gradients_;
  Weights weights_;                      // Autograd's leaves, within published_.
  std::vector<at::Tensor> quantizable_;  // Views of published_.
};

// Each trained parameter's part of `buffer`, which is on the CPU and laid out as Parameters'
// buffers are.
TensorViews ByName(const Manifest& manifest, const at::Tensor& buffer);

}  // namespace fairsweep::trainer
