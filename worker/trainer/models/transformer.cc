#include "worker/trainer/models/model.h"

namespace fairsweep::trainer {
namespace {

class Transformer final : public BlockStack {
 public:
  Transformer(const Options& options, const Weights& weights)
      : BlockStack(options, weights),
        heads_(IntegerOption(options, "heads")),
        rotary_(ChoiceOption(options, "positions") == "rope") {}

 protected:
  at::Tensor Block(const at::Tensor& x, const Scope& block, int64_t /*layer*/,
                   Observations* /*observations*/) const override {
    const at::Tensor qkv = block.Linear("qkv", block.Norm("norm", x));
    const at::Tensor y =
        block.Linear("out", ops::CausalAttention(qkv, heads_, rotary_), /*residual=*/x);
    return block.FeedForward("ffn", y, /*residual=*/y);
  }

 private:
  int64_t heads_;
  bool rotary_;
};

}  // namespace

std::unique_ptr<Model> MakeTransformer(const Options& options, const Weights& weights) {
  return std::make_unique<Transformer>(options, weights);
}

}  // namespace fairsweep::trainer
