#include "worker/trainer/training/adamw.h"

#include <ATen/ops/_fused_adamw.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer {
namespace {

// PyTorch's, so that a recipe means here what it means there.
constexpr double kAdamEpsilon = 1e-8;
constexpr double kClipEpsilon = 1e-6;

}  // namespace

AdamW::AdamW(const Recipe& recipe, at::Tensor values)
    : recipe_(recipe),
      values_(std::move(values)),
      mean_(values_.new_zeros(values_.sizes())),
      mean_square_(values_.new_zeros(values_.sizes())),
      prepared_lr_(values_.new_zeros({})),
      prepared_steps_(values_.new_zeros({})) {}

void AdamW::Restart() {
  mean_.zero_();
  mean_square_.zero_();
  steps_ = 0;
}

void AdamW::Restore(const State& state) {
  mean_.copy_(state.mean);
  mean_square_.copy_(state.mean_square);
  steps_ = state.steps;
}

at::Tensor AdamW::Step(const at::Tensor& gradients, double lr) {
  if (!values_.is_cpu()) {
    Prepare(lr);
    return Apply(gradients);
  }
  at::Tensor norm = ops::Norm(gradients);
  const at::Tensor excess = Excess(norm);

  const auto [beta1, beta2] = recipe_.betas;
  const auto steps = static_cast<double>(++steps_);
  ops::ApplyAdamW({.excess = excess.defined() ? excess.item<double>() : 1,
                   .beta1 = beta1,
                   .beta2 = beta2,
                   .kept = 1 - lr * recipe_.weight_decay,
                   .rate = lr / (1 - std::pow(beta1, steps)),
                   .square_scale = 1 / (1 - std::pow(beta2, steps)),
                   .epsilon = kAdamEpsilon},
                  gradients, mean_, mean_square_, values_);
  return norm;
}

void AdamW::Prepare(double lr) {
  // fill_ would throw on a rate too large for fp32, where the run ought to diverge.
  prepared_lr_.fill_(std::min<double>(lr, std::numeric_limits<float>::max()));
  prepared_steps_.fill_(++steps_);
}

at::Tensor AdamW::Apply(const at::Tensor& gradients) {
  at::Tensor norm = ops::Norm(gradients);
  const at::Tensor excess = Excess(norm);
  // The kernel ignores strides, which is safe for flat buffers of one layout. It divides the
  // gradients by their "scale" in place, and that is the clipping.
  at::_fused_adamw_({values_}, {gradients}, {mean_}, {mean_square_}, /*max_exp_avg_sqs=*/{},
                    {prepared_steps_}, prepared_lr_, recipe_.betas[0], recipe_.betas[1],
                    recipe_.weight_decay, kAdamEpsilon, /*amsgrad=*/false, /*maximize=*/false,
                    excess.defined() ? std::optional(excess) : std::nullopt);
  return norm;
}

at::Tensor AdamW::Excess(const at::Tensor& norm) const {
  if (recipe_.clip <= 0) return {};
  return norm.add(kClipEpsilon).div_(recipe_.clip).clamp_min_(1);
}

}  // namespace fairsweep::trainer
