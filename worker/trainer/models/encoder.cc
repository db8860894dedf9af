#include <ATen/core/Tensor.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

#include <algorithm>
#include <array>
#include <utility>

#include "worker/trainer/models/bases.h"
#include "worker/trainer/models/model.h"

namespace fairsweep::trainer {

at::Tensor Dropout::Apply(const at::Tensor& x) {
  if (!active()) return x;
  const uint64_t call = calls_++;
  const at::Tensor factors = at::zeros({x.size(0), x.size(1) * x.size(2)}, at::kFloat);
  auto rows = factors.accessor<float, 2>();
  for (int64_t row = 0; row < x.size(0); ++row) {
    const int64_t elements = std::min(input_->lengths[row], x.size(1)) * x.size(2);
    Draw(input_->noise[row].Fork(call), 0, elements, rows[row].data());
  }
  return ops::Multiply(x, factors.view(x.sizes()).to(x.device()));
}

at::Tensor Dropout::ForAttention(int64_t heads) {
  if (!active()) return {};
  const uint64_t call = calls_++;
  const at::Tensor& tokens = input_->tokens;
  const at::Tensor factors =
      at::zeros({tokens.size(0), heads, tokens.size(1), tokens.size(1)}, at::kFloat);
  auto rows = factors.accessor<float, 4>();
  for (int64_t row = 0; row < tokens.size(0); ++row) {
    const RandomStream stream = input_->noise[row].Fork(call);
    const int64_t length = input_->lengths[row];
    for (int64_t head = 0; head < heads; ++head) {
      for (int64_t query = 0; query < length; ++query) {
        Draw(stream, (head * length + query) * length, length, rows[row][head][query].data());
      }
    }
  }
  return factors.to(tokens.device());
}

void Dropout::Draw(const RandomStream& stream, int64_t first, int64_t count, float* factors) const {
  // A table, as the processor cannot predict a branch on a random number.
  const std::array<float, 2> choices{static_cast<float>(1 / (1 - rate_)), 0};
  const double rate = rate_;
  for (int64_t i = 0; i < count; ++i) {
    factors[i] = choices[stream.Uniform(first + i) < rate ? 1 : 0];
  }
}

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
  at::Tensor x =
      ops::Embedding(input.tokens, model["tokens"], model["positions"].add(model["types"][0]));
  x = dropout.Apply(model.Norm("embedding_norm", x, kBertEpsilon));
  for (int64_t layer = 0; layer < layers_; ++layer) {
    const Scope block(weights_, BlockPrefix(layer));
    x = block.Norm("norm", ops::Add(x, dropout.Apply(Mix(x, present, block, dropout))),
                   kBertEpsilon);
    const at::Tensor change = block.Affine("ffn.down", ops::Gelu(block.Affine("ffn.up", x)));
    x = block.Norm("ffn.norm", ops::Add(x, dropout.Apply(change)), kBertEpsilon);
  }
  const at::Tensor pooled = model.Affine("pooler", Pool(x, present)).tanh();
  return model.Affine("classifier", dropout.Apply(pooled.unsqueeze(1)).squeeze(1));
}

}  // namespace fairsweep::trainer
