#include <ATen/ops/arange.h>
#include <ATen/ops/complex.h>
#include <ATen/ops/fft_irfft.h>
#include <ATen/ops/fft_rfft.h>
#include <ATen/ops/linspace.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer::ops {
namespace {

// [knots, bins]: what each knot gives to each bin.
at::Tensor Interpolation(int64_t knots, int64_t bins, const at::TensorOptions& options) {
  const at::Tensor places = at::linspace(0, knots - 1, bins, options.dtype(at::kDouble));
  const at::Tensor distances = at::arange(knots, places.options()).unsqueeze(1).sub(places).abs();
  return distances.neg().add(1).clamp_min(0).to(at::kFloat);
}

}  // namespace

at::Tensor SpectralFilter(const at::Tensor& x, const at::Tensor& present, const at::Tensor& knots,
                          int64_t period) {
  const c10::impl::ExcludeDispatchKeyGuard no_autocast(c10::autocast_dispatch_keyset);
  const std::vector<at::Tensor> parts =
      knots.matmul(Interpolation(knots.size(-1), period / 2 + 1, knots.options())).unbind();
  const at::Tensor signal = x.to(at::kFloat).mul(present.unsqueeze(-1)).mT();
  const at::Tensor spectrum = at::fft_rfft(signal, period);
  // A real signal's first and Nyquist bins are real. A CPU ignores what else they hold, but cuFFT's
  // result is then undefined.
  const at::Tensor bins = at::arange(period / 2 + 1, knots.options());
  const at::Tensor imaginary = parts[1].mul(bins.mul(2).remainder(period).ne(0));
  return at::fft_irfft(spectrum.mul(at::complex(parts[0], imaginary)), period)
      .narrow(-1, 0, x.size(1))
      .mT();
}

}  // namespace fairsweep::trainer::ops
