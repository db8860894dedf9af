#include "worker/trainer/training/adamw.h"

#include <cmath>
#include <utility>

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
      mean_square_(values_.new_zeros(values_.sizes())) {}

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
  // sum() adds in a tree, and so stays accurate over a long buffer where norm() drifts.
  at::Tensor norm = gradients.square().sum().sqrt();
  if (recipe_.clip > 0) gradients.div_(norm.add(kClipEpsilon).div_(recipe_.clip).clamp_min_(1));

  const auto [beta1, beta2] = recipe_.betas;
  const auto steps = static_cast<double>(++steps_);
  mean_.lerp_(gradients, 1 - beta1);
  mean_square_.mul_(beta2).addcmul_(gradients, gradients, 1 - beta2);
  const at::Tensor spread = mean_square_.div(1 - std::pow(beta2, steps)).sqrt_().add_(kAdamEpsilon);
  // addcdiv_ would throw on a rate too large for fp32, where the run ought to diverge.
  values_.mul_(1 - lr * recipe_.weight_decay)
      .sub_(mean_.div(spread).mul_(lr / (1 - std::pow(beta1, steps))));
  return norm;
}

}  // namespace fairsweep::trainer
