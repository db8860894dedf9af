#include "worker/trainer/models/model.h"

namespace fairsweep::trainer {
namespace {

class GatedSsm final : public BlockStack {
 public:
  using BlockStack::BlockStack;

 protected:
  at::Tensor Block(const at::Tensor& x, const Scope& block, int64_t /*layer*/,
                   Observations* /*observations*/) const override {
    const at::Tensor n = block.Norm("norm", x);
    const at::Tensor states = block.Recurrence("recurrence", block.Linear("input", n));
    const at::Tensor y =
        block.Linear("out", ops::SiluGate(states, block.Linear("gate", n)), /*residual=*/x);
    return block.FeedForward("ffn", y, /*residual=*/y);
  }
};

}  // namespace

std::unique_ptr<Model> MakeGatedSsm(const Options& options, const Weights& weights) {
  return std::make_unique<GatedSsm>(options, weights);
}

}  // namespace fairsweep::trainer
