#include <ATen/ops/arange.h>
#include <ATen/ops/complex.h>
#include <ATen/ops/eye.h>
#include <ATen/ops/fft_irfft.h>
#include <ATen/ops/fft_rfft.h>
#include <ATen/ops/linspace.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer::ops {
namespace {

// [knots, bins]: what each knot gives to each bin.
at::Tensor Interpolation(int64_t knots, int64_t bins, const at::TensorOptions& options) {
  const at::Tensor places = at::linspace(0, knots - 1, bins, options.dtype(at::kDouble));
  const at::Tensor distances = at::arange(knots, places.options()).unsqueeze(1).sub(places).abs();
  return distances.neg().add(1).clamp_min(0).to(at::kFloat);
}

// [..., bins], from the real and imaginary parts at the knots.
at::Tensor Gains(const at::Tensor& knots, int64_t period) {
  const std::vector<at::Tensor> parts =
      knots.matmul(Interpolation(knots.size(-1), period / 2 + 1, knots.options())).unbind();
  // A real signal's first and Nyquist bins are real. A CPU ignores what else they hold, but cuFFT's
  // result is then undefined.
  const at::Tensor bins = at::arange(period / 2 + 1, knots.options());
  return at::complex(parts[0], parts[1].mul(bins.mul(2).remainder(period).ne(0)));
}

// [period, 2 · knots]: the filter's response to an impulse, for each part of each knot alone.
const at::Tensor& KnotResponses(int64_t knots, int64_t period) {
  static thread_local at::Tensor responses;
  if (!responses.defined() || responses.sizes() != at::IntArrayRef{period, 2 * knots}) {
    const at::Tensor units = at::eye(2 * knots).view({-1, 2, knots}).transpose(0, 1);
    responses = at::fft_irfft(Gains(units, period), period).t().contiguous();
  }
  return responses;
}

// Up to here a sum over all pairs of positions is quicker than transforms of the whole period.
constexpr int64_t kLongestDirectFilter = 256;

}  // namespace

at::Tensor SpectralFilter(const at::Tensor& x, const at::Tensor& present, const at::Tensor& knots,
                          int64_t period) {
  const c10::impl::ExcludeDispatchKeyGuard no_autocast(c10::autocast_dispatch_keyset);
  if (fused::Serves(x) && x.size(1) <= kLongestDirectFilter) {
    const at::Tensor by_channel = knots.transpose(0, 1).flatten(1);
    return fused::CircularConvolution(x, present,
                                      Linear(by_channel, KnotResponses(knots.size(-1), period)));
  }
  const at::Tensor signal = x.to(at::kFloat).mul(present.unsqueeze(-1)).mT();
  return at::fft_irfft(at::fft_rfft(signal, period).mul(Gains(knots, period)), period)
      .narrow(-1, 0, x.size(1))
      .mT();
}

}  // namespace fairsweep::trainer::ops
