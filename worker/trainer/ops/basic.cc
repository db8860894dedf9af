// The ops that take only a few calls into LibTorch.
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/nll_loss.h>
#include <ATen/ops/silu.h>

#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer::ops {

at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table) {
  return at::embedding(table, tokens);
}

at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight) { return at::linear(x, weight); }

at::Tensor LayerNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias) {
  return at::layer_norm(x, weight.sizes(), weight, bias, /*eps=*/1e-5);
}

at::Tensor Gelu(const at::Tensor& x) { return at::gelu(x); }

at::Tensor SiluGate(const at::Tensor& x, const at::Tensor& gate) { return x.mul(at::silu(gate)); }

at::Tensor Softmax(const at::Tensor& x) { return x.softmax(-1, at::kFloat); }

at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches) {
  const std::vector<at::Tensor> columns = shares.split(1, -1);
  at::Tensor sum = residual;
  for (size_t i = 0; i < branches.size(); ++i) sum = sum.add(branches[i].mul(columns[i]));
  return sum;
}

at::Tensor CrossEntropy(const at::Tensor& logits, const at::Tensor& targets) {
  return at::nll_loss(logits.flatten(0, 1).log_softmax(-1, at::kFloat), targets.flatten(),
                      /*weight=*/{}, at::Reduction::Sum);
}

at::Tensor CausalConvolution(const at::Tensor& x, const at::Tensor& taps) {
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

at::Tensor Ternarize(const at::Tensor& weight) {
  const at::Tensor scale = weight.abs().mean().clamp_min(1e-5);
  return weight.div(scale).round_().clamp_(-1, 1).mul_(scale);
}

}  // namespace fairsweep::trainer::ops
