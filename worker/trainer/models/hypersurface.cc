#include <map>
#include <string>
#include <vector>

#include "worker/trainer/models/bases.h"

namespace fairsweep::trainer {
namespace {

// In loop l, ΔW = rows · columns[l]. It is only ever applied a factor at a time.
struct Factors {
  at::Tensor rows;                  // [out, waves]
  std::vector<at::Tensor> columns;  // [waves, in] each, times that loop's gain of each wave.
};

// [batch, time, width].
at::Tensor State(const Scope& scope, const at::Tensor& embeddings) {
  // Named, so that the order of their gradients' sum is not the compiler's to choose.
  const at::Tensor value = scope.Linear("value", embeddings);
  const at::Tensor forget = scope.Affine("forget", embeddings);
  const at::Tensor input = scope.Affine("input", embeddings);
  return scope.RmsNorm("state_norm", ops::GatedRecurrence(value, forget, input));
}

// 1 + s, [batch, time, waves].
at::Tensor Modulation(const Scope& scope, const at::Tensor& embeddings) {
  return scope.RmsNorm("out_norm", scope.Linear("out", State(scope, embeddings))).add(1);
}

// With no waves to scale, the state is added to the block's input.
class Recurrent final : public Looped {
 public:
  using Looped::Looped;

 protected:
  at::Tensor Enter(const Scope& block, const at::Tensor& embeddings,
                   const at::Tensor& x) const override {
    const Scope scope = block.In("modulation");
    return scope.Linear("out", State(scope, embeddings), /*residual=*/x);
  }
};

class Hypersurface final : public Looped {
 public:
  Hypersurface(const Options& options, const Weights& weights)
      : Looped(options, weights),
        shape_(ChoiceOption(options, "surface") == "sine" ? ops::WaveShape::kSine
                                                          : ops::WaveShape::kTriangle),
        modulated_(BooleanOption(options, "modulation")) {}

 protected:
  Product ProductOf(const Scope& block, const at::Tensor& embeddings) const override {
    const at::Tensor modulation =
        modulated_ ? Modulation(block.In("modulation"), embeddings) : at::Tensor();
    return [&block, modulation, factors = FactorsByMatrix(block)](
               const std::string& matrix, const at::Tensor& x, const at::Tensor& residual,
               int64_t loop) {
      at::Tensor y = block.Linear(matrix, x, residual);
      if (loop == 0) return y;
      const Factors& delta = factors.at(matrix);
      at::Tensor waves = ops::Linear(x, delta.columns[loop]);
      if (modulation.defined()) waves = ops::Multiply(waves, modulation);
      return ops::Linear(waves, delta.rows, /*residual=*/y);
    };
  }

 private:
  std::map<std::string, Factors> FactorsByMatrix(const Scope& block) const {
    const Scope surface = block.In("surface.attention");
    const Factors attention = FactorsOf(surface, block["out"]);
    // The fourth axis selects Q, K, V or O, and scales the rows of each.
    const std::vector<at::Tensor> rows =
        Axis(surface.In("matrix"), 4).unsqueeze(1).mul(attention.rows).split(3);
    return {{"qkv", {rows[0].flatten(0, 1), attention.columns}},
            {"out", {rows[1].squeeze(0), attention.columns}},
            {"ffn.up", FactorsOf(block.In("surface.up"), block["ffn.up"])},
            {"ffn.down", FactorsOf(block.In("surface.down"), block["ffn.down"])}};
  }

  Factors FactorsOf(const Scope& surface, const at::Tensor& matrix) const {
    const at::Tensor gains = Axis(surface.In("loop"), loops()).mul(surface["amplitude"]);
    const at::Tensor columns = Axis(surface.In("column"), matrix.size(1)).t().contiguous();
    return {Axis(surface.In("row"), matrix.size(0)), columns.mul(gains.unsqueeze(-1)).unbind()};
  }

  at::Tensor Axis(const Scope& axis, int64_t points) const {
    return ops::Waves(shape_, axis["frequency"], axis["phase"], points);
  }

  ops::WaveShape shape_;
  bool modulated_;
};

}  // namespace

std::unique_ptr<Model> MakeHypersurface(const Options& options, const Weights& weights) {
  if (ChoiceOption(options, "surface") != "none") {
    return std::make_unique<Hypersurface>(options, weights);
  }
  if (BooleanOption(options, "modulation")) return std::make_unique<Recurrent>(options, weights);
  return std::make_unique<Looped>(options, weights);
}

}  // namespace fairsweep::trainer
