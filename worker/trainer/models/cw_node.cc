#include <string>

#include "worker/trainer/models/model.h"

namespace fairsweep::trainer {
namespace {

using Layer = at::Tensor (*)(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias);

// The form that both pools have.
at::Tensor Mlp(const at::Tensor& x, const Scope& pool, int64_t depth, Layer affine, Layer norm) {
  const auto apply = [&](Layer layer, const std::string& name, const at::Tensor& input) {
    return layer(input, pool[name + ".weight"], pool[name + ".bias"]);
  };
  at::Tensor h = ops::Gelu(apply(affine, "input", x));
  for (int64_t i = 0; i < depth - 1; ++i) {
    const std::string index = std::to_string(i);
    h = ops::Add(h, ops::Gelu(apply(norm, "norms." + index, apply(affine, "hidden." + index, h))));
  }
  return apply(affine, "output", h);
}

at::Tensor SharedNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias) {
  return ops::LayerNorm(x, weight, bias);
}

class CwNode final : public BlockStack {
 public:
  CwNode(const Options& options, const Weights& weights)
      : BlockStack(options, weights),
        external_depth_(IntegerOption(options, "external_depth")),
        internal_depth_(IntegerOption(options, "internal_depth")),
        dense_(IntegerOption(options, "internal_width") == 0) {}

 protected:
  at::Tensor Block(const at::Tensor& x, const Scope& block, int64_t /*layer*/,
                   Observations* /*observations*/) const override {
    const at::Tensor qkv = block.Affine("qkv", block.Norm("norm", x));
    const at::Tensor y =
        ops::Add(x, block.Affine("out", ops::CausalAttention(qkv, /*heads=*/1, /*rotary=*/false)));
    const at::Tensor mixed = Mlp(y, block.In("external"), external_depth_, ops::Affine, SharedNorm);
    return dense_ ? mixed : InternalPool(mixed, block.In("internal"));
  }

 private:
  // Each channel is a group, whose input and output are one number at each position.
  at::Tensor InternalPool(const at::Tensor& x, const Scope& pool) const {
    const at::Tensor scalars = x.flatten(0, 1).t().contiguous().unsqueeze(-1);
    return Mlp(scalars, pool, internal_depth_, ops::GroupedAffine, ops::GroupedLayerNorm)
        .squeeze(-1)
        .t()
        .contiguous()
        .view(x.sizes());
  }

  int64_t external_depth_;
  int64_t internal_depth_;
  bool dense_;
};

}  // namespace

std::unique_ptr<Model> MakeCwNode(const Options& options, const Weights& weights) {
  return std::make_unique<CwNode>(options, weights);
}

}  // namespace fairsweep::trainer
