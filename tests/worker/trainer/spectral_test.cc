#include <ATen/ops/imag.h>
#include <ATen/ops/ones.h>
#include <ATen/ops/rand.h>
#include <ATen/record_function.h>
#include <gtest/gtest.h>

#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer {
namespace {

at::Tensor& InverseTransformsInput() {
  static at::Tensor input;
  return input;
}

TEST(SpectralFilterTest, GivesTheInverseTransformRealFirstAndNyquistBins) {
  const auto spy = [](const at::RecordFunction& call) -> std::unique_ptr<at::ObserverContext> {
    if (std::string_view(call.name()) == "aten::fft_irfft") {
      InverseTransformsInput() = call.inputs()[0].toTensor();
    }
    return nullptr;
  };
  const std::string kernels = ops::fused::ChosenKernels();
  ops::fused::ChooseKernels("plain");
  const auto handle = at::addThreadLocalCallback(at::RecordFunctionCallback(spy).needsInputs(true));
  for (const int64_t period : {128, 9}) {
    ops::SpectralFilter(at::rand({2, period, 3}), at::ones({2, period}), at::rand({2, 3, 4}).add(1),
                        period);
    const at::Tensor imaginary = at::imag(InverseTransformsInput()).abs();
    EXPECT_EQ(imaginary.select(-1, 0).max().item<float>(), 0);
    EXPECT_EQ(imaginary.select(-1, period / 2).max().item<float>() == 0, period % 2 == 0);
    EXPECT_GT(imaginary.select(-1, 1).min().item<float>(), 0);
  }
  at::removeCallback(handle);
  ops::fused::ChooseKernels(kernels);
}

}  // namespace
}  // namespace fairsweep::trainer
