#include <cmath>

#include "worker/trainer/ops/arrays.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer::ops {

at::Tensor Norm(const at::Tensor& x) {
  // sum() adds in a tree, and so stays accurate over a long buffer where norm() drifts.
  if (!fused::Serves(x)) return x.square().sum().sqrt();
  return Filled({}, std::sqrt(static_cast<float>(Kernels().sum_of_squares(x.numel(), In(x)))));
}

void ApplyAdamW(const kernels::Update& update, const at::Tensor& gradients, const at::Tensor& mean,
                const at::Tensor& mean_square, const at::Tensor& values) {
  if (fused::Serves(values)) {
    Kernels().adamw(update, values.numel(), Out(gradients), Out(mean), Out(mean_square),
                    Out(values));
    return;
  }
  // So many values go through all of the update while they are in the cache. It is a multiple of
  // any vector's width, so each value is rounded as in one long sweep.
  constexpr int64_t kPiece = int64_t{1} << 17;
  for (int64_t start = 0; start < values.numel(); start += kPiece) {
    const auto piece = [&](const at::Tensor& all) { return all.slice(0, start, start + kPiece); };
    const at::Tensor gradient = piece(gradients).div_(update.excess);
    const at::Tensor spread = piece(mean_square)
                                  .mul_(update.beta2)
                                  .addcmul_(gradient, gradient, 1 - update.beta2)
                                  .mul(update.square_scale)
                                  .sqrt_()
                                  .add_(update.epsilon);
    // addcdiv_ would throw on a rate too large for fp32, where the run ought to diverge.
    piece(values)
        .mul_(update.kept)
        .sub_(piece(mean).lerp_(gradient, 1 - update.beta1).div(spread).mul_(update.rate));
  }
}

}  // namespace fairsweep::trainer::ops
