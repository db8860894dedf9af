#include "worker/trainer/training/adamw.h"

#include <ATen/ops/_fused_adamw.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

namespace fairsweep::trainer {
namespace {

// PyTorch's, so that a recipe means here what it means there.
constexpr double kAdamEpsilon = 1e-8;
constexpr double kClipEpsilon = 1e-6;

// A CPU takes this many values at a time through all of an update, while they are in its cache. It
// is a multiple of any vector's width, so each value is rounded as in one long sweep.
constexpr int64_t kCpuPiece = int64_t{1} << 17;

// sum() adds in a tree, and so stays accurate over a long buffer where norm() drifts.
at::Tensor NormOf(const at::Tensor& gradients) { return gradients.square().sum().sqrt(); }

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
  at::Tensor norm = NormOf(gradients);
  const at::Tensor excess = Excess(norm);

  const auto [beta1, beta2] = recipe_.betas;
  const auto steps = static_cast<double>(++steps_);
  for (int64_t start = 0; start < values_.numel(); start += kCpuPiece) {
    const auto piece = [&](const at::Tensor& all) {
      return all.slice(0, start, start + kCpuPiece);
    };
    const at::Tensor gradient = piece(gradients);
    if (excess.defined()) gradient.div_(excess);
    const at::Tensor mean = piece(mean_).lerp_(gradient, 1 - beta1);
    const at::Tensor spread = piece(mean_square_)
                                  .mul_(beta2)
                                  .addcmul_(gradient, gradient, 1 - beta2)
                                  .div(1 - std::pow(beta2, steps))
                                  .sqrt_()
                                  .add_(kAdamEpsilon);
    // addcdiv_ would throw on a rate too large for fp32, where the run ought to diverge.
    piece(values_)
        .mul_(1 - lr * recipe_.weight_decay)
        .sub_(mean.div(spread).mul_(lr / (1 - std::pow(beta1, steps))));
  }
  return norm;
}

void AdamW::Prepare(double lr) {
  // fill_ would throw on a rate too large for fp32, where the run ought to diverge.
  prepared_lr_.fill_(std::min<double>(lr, std::numeric_limits<float>::max()));
  prepared_steps_.fill_(++steps_);
}

at::Tensor AdamW::Apply(const at::Tensor& gradients) {
  at::Tensor norm = NormOf(gradients);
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
