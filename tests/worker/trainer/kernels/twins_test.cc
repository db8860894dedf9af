// Holds each fused kernel against its plain twin, on every instruction set of this processor.

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/randn.h>
#include <c10/core/GradMode.h>
#include <gtest/gtest.h>
#include <torch/csrc/autograd/function.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <string>

#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/ops.h"
#include "worker/trainer/ops/record.h"

namespace fairsweep::trainer::ops {
namespace {

using Op = std::function<at::Tensor(const Tensors&)>;

constexpr int kTrials = 40;

std::vector<std::string> FusedNames() {
  std::vector<std::string> names = fused::KernelNames();
  names.pop_back();
  return names;
}

class Twins : public testing::TestWithParam<std::string> {
 protected:
  Twins() { at::set_num_threads(1); }
  ~Twins() override { fused::ChooseKernels(fused::KernelNames().front()); }

  // As often tiny as large, so that every ragged end of a vector, a tile and a block is met.
  int64_t Size(int64_t most) {
    const double share = std::uniform_real_distribution(0.0, 1.0)(random_);
    return 1 + static_cast<int64_t>(share * share * static_cast<double>(most));
  }

  at::Tensor Normal(at::IntArrayRef sizes, double deviation = 1) {
    return at::randn(sizes, generator_).mul(deviation);
  }
  at::Tensor Indexes(int64_t limit, at::IntArrayRef sizes) {
    return at::randint(limit, sizes, generator_, at::kLong);
  }

  // The result, and then each input's gradient.
  static Tensors Evaluate(const std::string& kernels, const Op& op, const Tensors& values,
                          const std::function<at::Tensor(const at::Tensor&)>& d_y) {
    EXPECT_TRUE(fused::ChooseKernels(kernels));
    Tensors inputs;
    for (const at::Tensor& value : values) inputs.push_back(value.clone().requires_grad_());
    const at::Tensor y = op(inputs);
    const bool is_fused = y.grad_fn()->name().find("Recorded") != std::string::npos;
    EXPECT_EQ(is_fused, kernels != "plain");
    y.backward(d_y(y));
    Tensors results{y.detach()};
    for (const at::Tensor& input : inputs) results.push_back(input.grad());
    return results;
  }

  // To a share of each result's largest element, or of 1 if that is more.
  void ExpectAlike(const Op& op, const Tensors& inputs, double tolerance = 2e-6) {
    at::Tensor d_y;
    const Tensors plain =
        Evaluate("plain", op, inputs, [&](const at::Tensor& y) { return d_y = Normal(y.sizes()); });
    const auto same = [&](const at::Tensor&) { return d_y; };
    const Tensors ours = Evaluate(GetParam(), op, inputs, same);
    const Tensors again = Evaluate(GetParam(), op, inputs, same);
    for (size_t i = 0; i < plain.size(); ++i) {
      SCOPED_TRACE(testing::Message() << "result " << i << " for " << inputs.front().sizes()
                                      << " and " << inputs.back().sizes());
      ASSERT_EQ(ours[i].sizes(), plain[i].sizes());
      const double scale = std::max(1.0, plain[i].abs().max().item<double>());
      EXPECT_LE(ours[i].sub(plain[i]).abs().max().item<double>(), tolerance * scale);
      EXPECT_TRUE(ours[i].equal(again[i]));
    }
    const c10::NoGradGuard no_gradients;
    EXPECT_TRUE(op(inputs).equal(ours[0]));
  }

  // A run must diverge when its twin would, and leave nothing behind that spoils the next.
  static void ExpectToPassNanOn(const Op& op, const Tensors& inputs) {
    const auto ones = [](const at::Tensor& y) { return y.new_ones(y.sizes()); };
    const Tensors before = Evaluate(GetParam(), op, inputs, ones);
    for (size_t i = 0; i < inputs.size(); ++i) {
      Tensors spoilt = inputs;
      spoilt[i] = inputs[i].mul(std::numeric_limits<double>::quiet_NaN());
      EXPECT_FALSE(Evaluate(GetParam(), op, spoilt, ones)[0].isfinite().any().item<bool>())
          << "input " << i;
    }
    const Tensors after = Evaluate(GetParam(), op, inputs, ones);
    for (size_t i = 0; i < before.size(); ++i) EXPECT_TRUE(after[i].equal(before[i]));
  }

  void Check(const Op& op, const Tensors& inputs, double tolerance = 2e-6) {
    ExpectAlike(op, inputs, tolerance);
    ExpectToPassNanOn(op, inputs);
  }

 private:
  std::mt19937 random_{6};
  at::Generator generator_ = at::detail::createCPUGenerator(6);
};

TEST_P(Twins, Linear) {
  for (int trial = 0; trial < 4 * kTrials; ++trial) {
    const int64_t in = Size(300);
    Check([](const Tensors& x) { return Linear(x[0], x[1]); },
          {Normal({Size(3), Size(150), in}), Normal({Size(300), in}, 1 / std::sqrt(in))});
  }
}

TEST_P(Twins, LinearOfStridedTensorsWithAFrozenWeight) {
  const at::Tensor weight = Normal({13, 9}).t();
  Check([&](const Tensors& x) { return Linear(x[0].mT(), weight); }, {Normal({2, 13, 7})});
}

TEST_P(Twins, Embedding) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t vocabulary = Size(300);
    const at::Tensor tokens = Indexes(vocabulary, {Size(3), Size(100)});
    Check([&](const Tensors& x) { return Embedding(tokens, x[0]); },
          {Normal({vocabulary, Size(70)})});
  }
}

TEST_P(Twins, LayerNorm) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t width = 3 + Size(130);  // With fewer, a row's values are often nearly equal.
    Check([](const Tensors& x) { return LayerNorm(x[0], x[1], x[2]); },
          {Normal({Size(3), Size(100), width}).add(1), Normal({width}), Normal({width})}, 5e-6);
  }
}

TEST_P(Twins, LayerNormOfEqualValuesIsItsBias) {
  ASSERT_TRUE(fused::ChooseKernels(GetParam()));
  const at::Tensor bias = Normal({1});
  EXPECT_TRUE(LayerNorm(Normal({1, 5, 1}), Normal({1}), bias).eq(bias).all().item<bool>());
}

TEST_P(Twins, Activations) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::vector<int64_t> sizes{Size(3), Size(40), Size(70)};
    const double deviation = trial % 4 == 0 ? 100 : 2;
    Check([](const Tensors& x) { return Gelu(x[0]); }, {Normal(sizes, deviation)});
    Check([](const Tensors& x) { return SiluGate(x[1], x[0]); },
          {Normal(sizes, deviation), Normal(sizes)});
    Check([](const Tensors& x) { return Softmax(x[0]); }, {Normal(sizes, deviation)});
  }
}

TEST_P(Twins, CrossEntropy) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t classes = Size(400);
    const at::Tensor targets = Indexes(classes, {Size(3), Size(60)});
    Check([&](const Tensors& x) { return CrossEntropy(x[0], targets); },
          {Normal({targets.size(0), targets.size(1), classes}, 4)});
  }
  EXPECT_THROW(CrossEntropy(Normal({1, 4}), Indexes(1, {1}).add(4)), c10::IndexError);
}

TEST_P(Twins, Mixture) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::vector<int64_t> sizes{Size(3), Size(60), Size(70)};
    const int64_t branches = 1 + trial % 3;
    Tensors inputs{Normal({sizes[0], sizes[1], branches}), Normal(sizes)};
    while (std::ssize(inputs) < 2 + branches) inputs.push_back(Normal(sizes));
    Check([](const Tensors& x) { return AddMixture(x[1], x[0], Tensors(x.begin() + 2, x.end())); },
          inputs);
  }
}

TEST_P(Twins, Convolution) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t width = Size(70);
    Check([](const Tensors& x) { return CausalConvolution(x[0], x[1]); },
          {Normal({Size(3), Size(100), width}), Normal({width, Size(40)})});
  }
}

TEST_P(Twins, Recurrence) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t width = Size(70);
    Check([](const Tensors& x) { return Recurrence(x[0], x[1], x[2], x[3]); },
          {Normal({Size(3), Size(300), width}), Normal({width}), Normal({width}), Normal({width})},
          1e-5);
  }
}

TEST_P(Twins, Attention) {
  for (int trial = 0; trial < 2 * kTrials; ++trial) {
    const bool rotary = trial % 3 == 0;
    const int64_t heads = Size(5);
    const int64_t channels = rotary ? 2 * Size(35) : Size(70);
    Check([=](const Tensors& x) { return CausalAttention(x[0], heads, rotary); },
          {Normal({Size(2), Size(270), 3 * heads * channels})}, 5e-6);
  }
}

TEST_P(Twins, TopKAttention) {
  for (int trial = 0; trial < 2 * kTrials; ++trial) {
    const int64_t top_k = Size(14);
    const std::vector<int64_t> sizes{Size(2), Size(270), Size(40)};
    Check([=](const Tensors& x) { return TopKAttention(x[0], x[1], x[2], top_k); },
          {Normal(sizes), Normal(sizes), Normal({sizes[0], sizes[1], Size(70)})}, 5e-6);
  }
}

// Ties are common: without positions, equal tokens have equal keys.
TEST_P(Twins, TopKAttentionKeepsTheEarliestOfEqualKeys) {
  ASSERT_TRUE(fused::ChooseKernels(GetParam()));
  constexpr int64_t kTime = 70;
  const at::Tensor query = Normal({1, kTime, 5});
  const at::Tensor key = Normal({1, 1, 5}).expand_as(query);
  const at::Tensor value = Normal({1, kTime, 3});
  for (const int64_t top_k : {1, 4, 5, 9, 100}) {
    const at::Tensor y = TopKAttention(query, key, value, top_k);
    for (int64_t t = 0; t < kTime; ++t) {
      const at::Tensor mean = value[0].slice(0, 0, std::min(top_k, t + 1)).mean(0);
      EXPECT_TRUE(y[0][t].allclose(mean, /*rtol=*/1e-5, /*atol=*/1e-6)) << top_k << " at " << t;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, Twins, testing::ValuesIn(FusedNames()),
                         [](const auto& info) { return info.param; });
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Twins);  // A build without Highway has none.

}  // namespace
}  // namespace fairsweep::trainer::ops
