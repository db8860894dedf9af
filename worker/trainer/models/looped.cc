#include <string>
#include <utility>

#include "worker/trainer/models/bases.h"

namespace fairsweep::trainer {

Looped::Looped(const Options& options, Weights weights)
    : HeadedModel(weights.at("tokens")),
      layers_(IntegerOption(options, "layers")),
      loops_(IntegerOption(options, "loops")),
      heads_(IntegerOption(options, "heads")),
      weights_(std::move(weights)) {}

Looped::Product Looped::ProductOf(const Scope& block, const at::Tensor& /*embeddings*/) const {
  return [&block](const std::string& matrix, const at::Tensor& x, const at::Tensor& residual,
                  int64_t /*loop*/) { return block.Linear(matrix, x, residual); };
}

at::Tensor Looped::Features(const Input& input, Observations* /*observations*/) const {
  const Scope model(weights_);
  const at::Tensor embeddings = model.Embed(input.tokens);
  at::Tensor x = embeddings;
  for (int64_t layer = 0; layer < layers_; ++layer) {
    const Scope block(weights_, BlockPrefix(layer));
    x = Enter(block, embeddings, x);
    const Product product = ProductOf(block, embeddings);
    for (int64_t loop = 0; loop < loops_; ++loop) {
      const at::Tensor qkv = product("qkv", block.RmsNorm("norm", x), {}, loop);
      x = product("out", ops::NormalizedCausalAttention(qkv, heads_), x, loop);
      const at::Tensor halves = product("ffn.up", block.RmsNorm("ffn.norm", x), {}, loop);
      x = product("ffn.down", ops::SiluGateOfHalves(halves), x, loop);
    }
  }
  return model.RmsNorm("final_norm", x);
}

}  // namespace fairsweep::trainer
