// The ops that take only a few calls into LibTorch.
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/linspace.h>
#include <ATen/ops/nll_loss.h>
#include <ATen/ops/rms_norm.h>
#include <ATen/ops/silu.h>

#include <algorithm>
#include <numbers>
#include <optional>

#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer::ops {
namespace {

// A weight that outgrows the second cache is better left to LibTorch's BLAS.
bool IsNarrow(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& addend = {}) {
  constexpr int64_t kMostElements = int64_t{1} << 18;
  return fused::ServesAll({x, weight, addend}) &&
         weight.size(-1) * weight.size(-2) <= kMostElements;
}

bool AreAlike(const at::Tensor& a, const at::Tensor& b) {
  return fused::ServesAll({a, b}) && a.sizes() == b.sizes();
}

}  // namespace

at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table,
                     const at::Tensor& positions) {
  if (fused::Serves(table)) return fused::Embedding(tokens, table, positions);
  const at::Tensor x = at::embedding(table, tokens);
  return positions.defined() ? x.add(positions.narrow(0, 0, tokens.size(1))) : x;
}

at::Tensor Add(const at::Tensor& a, const at::Tensor& b) {
  return AreAlike(a, b) ? fused::Add(a, b) : a.add(b);
}

at::Tensor Multiply(const at::Tensor& a, const at::Tensor& b) {
  return AreAlike(a, b) ? fused::Multiply(a, b) : a.mul(b);
}

at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& residual) {
  if (IsNarrow(x, weight, residual)) return fused::Linear(x, weight, residual);
  const at::Tensor y = at::linear(x, weight);
  return residual.defined() ? residual.add(y) : y;
}

at::Tensor Affine(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias) {
  if (IsNarrow(x, weight)) return fused::Linear(x, weight, bias);
  return at::linear(x, weight, bias);
}

at::Tensor LayerNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias,
                     double epsilon) {
  if (fused::Serves(x)) return fused::Normalize(x, weight, bias, epsilon);
  return at::layer_norm(x.to(at::kFloat), weight.sizes(), weight, bias, epsilon);
}

at::Tensor RmsNorm(const at::Tensor& x, const at::Tensor& weight) {
  if (fused::Serves(x) && weight.defined()) return fused::Normalize(x, weight, {}, kRmsNormEpsilon);
  return at::rms_norm(x.to(at::kFloat), {x.size(-1)},
                      weight.defined() ? std::optional(weight) : std::nullopt, kRmsNormEpsilon);
}

at::Tensor Gelu(const at::Tensor& x) {
  if (fused::Serves(x)) return fused::Gelu(x);
  return at::gelu(x);
}

at::Tensor SiluGate(const at::Tensor& x, const at::Tensor& gate) {
  if (fused::ServesAll({x, gate})) return fused::SiluGate(x, gate);
  return x.mul(at::silu(gate));
}

at::Tensor SiluGateOfHalves(const at::Tensor& x) {
  if (fused::Serves(x)) return fused::SiluGateOfHalves(x);
  const std::vector<at::Tensor> halves = x.chunk(2, -1);
  return SiluGate(halves[1], /*gate=*/halves[0]);
}

at::Tensor Softmax(const at::Tensor& x) {
  if (fused::Serves(x)) return fused::Softmax(x);
  return x.softmax(-1, at::kFloat);
}

at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches) {
  if (fused::ServesAll({residual, shares}) && std::ranges::all_of(branches, fused::Serves)) {
    return fused::AddMixture(residual, shares, branches);
  }
  const std::vector<at::Tensor> columns = shares.split(1, -1);
  at::Tensor sum = residual;
  for (size_t i = 0; i < branches.size(); ++i) sum = sum.add(branches[i].mul(columns[i]));
  return sum;
}

at::Tensor CrossEntropy(const at::Tensor& logits, const at::Tensor& targets) {
  if (fused::Serves(logits)) return fused::CrossEntropy(logits, targets);
  return at::nll_loss(logits.flatten(0, -2).log_softmax(-1, at::kFloat), targets.flatten(),
                      /*weight=*/{}, at::Reduction::Sum);
}

at::Tensor LinearCrossEntropy(const at::Tensor& x, const at::Tensor& weight,
                              const at::Tensor& targets) {
  if (IsNarrow(x, weight)) return fused::LinearCrossEntropy(x, weight, targets);
  return CrossEntropy(Linear(x, weight), targets);
}

at::Tensor GroupedAffine(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias) {
  if (IsNarrow(x, weight)) return fused::Linear(x, weight, bias);
  // With one input or one output, BLAS is several times as fast if the vector lies as a row.
  const at::Tensor shift = bias.unsqueeze(1);
  if (weight.size(2) == 1) return shift.baddbmm(x, weight.reshape(shift.sizes()));
  if (weight.size(1) == 1) return shift.baddbmm(weight, x.mT()).view({x.size(0), -1, 1});
  return shift.baddbmm(x, weight.mT());
}

at::Tensor GroupedLayerNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias) {
  if (fused::Serves(x)) return fused::Normalize(x, weight, bias, kLayerNormEpsilon);
  // LibTorch's kernel is faster with weights than without.
  const at::Tensor ones = weight.new_ones({x.size(-1)});
  const at::Tensor normal = LayerNorm(x, ones, ones.new_zeros(ones.sizes()));
  return normal.mul(weight.unsqueeze(1)).add_(bias.unsqueeze(1));
}

at::Tensor CausalConvolution(const at::Tensor& x, const at::Tensor& taps) {
  if (fused::Serves(x)) return fused::CausalConvolution(x, taps);
  // Shifted products keep the channels innermost, where conv1d would transpose there and back.
  const int64_t kernel = taps.size(1);
  const std::vector<at::Tensor> columns = taps.t().contiguous().unbind();
  const at::Tensor padded = at::constant_pad_nd(x, {0, 0, kernel - 1, 0});
  at::Tensor y = x.mul(columns.back());
  for (int64_t tap = 0; tap < kernel - 1; ++tap) {
    y = y.add(padded.narrow(1, tap, x.size(1)).mul(columns[tap]));
  }
  return y;
}

at::Tensor MeanOverTime(const at::Tensor& x, const at::Tensor& present) {
  return x.mul(present.unsqueeze(-1)).sum(1).div(present.sum(1, /*keepdim=*/true));
}

at::Tensor Waves(WaveShape shape, const at::Tensor& frequency, const at::Tensor& phase,
                 int64_t points) {
  if (fused::Serves(phase)) {
    return fused::Waves(shape == WaveShape::kSine, frequency, phase, points);
  }
  const at::Tensor z =
      at::linspace(-1, 1, points, frequency.options()).unsqueeze(1).mul(frequency).add(phase);
  if (shape == WaveShape::kSine) return z.mul(2 * std::numbers::pi).sin();
  return z.sub(z.detach().floor()).sub(0.5).abs().mul(-4).add(1);
}

at::Tensor Ternarize(const at::Tensor& weight) {
  const at::Tensor scale = weight.abs().mean().clamp_min(1e-5);
  return weight.div(scale).round_().clamp_(-1, 1).mul_(scale);
}

}  // namespace fairsweep::trainer::ops
