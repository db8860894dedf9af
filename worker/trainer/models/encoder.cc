#include "worker/trainer/models/encoder.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/tensor.h>

#include <utility>

namespace fairsweep::trainer {
namespace {

constexpr double kBertEpsilon = 1e-12;

at::Tensor Present(const Input& input) {
  const at::Tensor lengths = at::tensor(input.lengths, input.tokens.options());
  return at::arange(input.tokens.size(1), lengths.options()).lt(lengths.unsqueeze(1));
}

}  // namespace

Encoder::Encoder(const Options& options, Weights weights)
    : layers_(IntegerOption(options, "layers")),
      dropout_rate_(static_cast<double>(IntegerOption(options, "dropout_percent")) / 100),
      weights_(std::move(weights)) {}

at::Tensor Encoder::Logits(const Input& input, Observations* /*observations*/) const {
  const Scope model(weights_);
  const at::Tensor present = Present(input);
  Dropout dropout(input, dropout_rate_);
  // An example is one text, so every token is of the first type.
  at::Tensor x = model.Embed(input.tokens).add(model["types"][0]);
  x = dropout.Apply(model.Norm("embedding_norm", x, kBertEpsilon));
  for (int64_t layer = 0; layer < layers_; ++layer) {
    const Scope block(weights_, BlockPrefix(layer));
    x = block.Norm("norm", x.add(dropout.Apply(Mix(x, present, block, dropout))), kBertEpsilon);
    const at::Tensor change = block.Affine("ffn.down", ops::Gelu(block.Affine("ffn.up", x)));
    x = block.Norm("ffn.norm", x.add(dropout.Apply(change)), kBertEpsilon);
  }
  const at::Tensor pooled = model.Affine("pooler", Pool(x, present)).tanh();
  return model.Affine("classifier", dropout.Apply(pooled.unsqueeze(1)).squeeze(1));
}

}  // namespace fairsweep::trainer
