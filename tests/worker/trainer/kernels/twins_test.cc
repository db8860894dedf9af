// Holds each fused kernel against its plain twin, on every instruction set of this processor.

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <ATen/autocast_mode.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/randn.h>
#include <c10/core/GradMode.h>
#include <gtest/gtest.h>
#include <torch/csrc/autograd/function.h>

#include <algorithm>
#include <array>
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

  // Each row has at least one position.
  at::Tensor Present(int64_t batch, int64_t time) {
    return at::arange(time).le(Indexes(time, {batch, 1}));
  }

  // The result, and then each input's gradient. Those are added to `start`, unless it is 0.
  static Tensors Evaluate(const std::string& kernels, const Op& op, const Tensors& values,
                          const std::function<at::Tensor(const at::Tensor&)>& d_y,
                          double start = 0) {
    EXPECT_TRUE(fused::ChooseKernels(kernels));
    Tensors inputs;
    for (const at::Tensor& value : values) {
      inputs.push_back(value.clone().requires_grad_());
      if (start != 0) inputs.back().mutable_grad() = value.new_full(value.sizes(), start);
    }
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
    const Tensors added = Evaluate(GetParam(), op, inputs, same, /*start=*/0.25);
    for (size_t i = 0; i < plain.size(); ++i) {
      SCOPED_TRACE(testing::Message() << "result " << i << " for " << inputs.front().sizes()
                                      << " and " << inputs.back().sizes());
      ASSERT_EQ(ours[i].sizes(), plain[i].sizes());
      const double scale = std::max(1.0, plain[i].abs().max().item<double>());
      EXPECT_LE(ours[i].sub(plain[i]).abs().max().item<double>(), tolerance * scale);
      EXPECT_LE(added[i].sub(i == 0 ? 0 : 0.25).sub(plain[i]).abs().max().item<double>(),
                tolerance * scale);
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

TEST_P(Twins, LinearWithAResidualOrABias) {
  for (int trial = 0; trial < 2 * kTrials; ++trial) {
    // Those of whole fours have their last columns computed apart.
    const int64_t unit = trial % 2 == 0 ? 4 : 1;
    const int64_t in = unit * Size(150 / unit);
    const int64_t out = Size(70);
    const at::Tensor x = Normal({Size(3), Size(150), in});
    const at::Tensor weight = Normal({out, in}, 1 / std::sqrt(in));
    Check([](const Tensors& x) { return Linear(x[0], x[1], x[2]); },
          {x, weight, Normal({x.size(0), x.size(1), out})});
    Check([](const Tensors& x) { return Affine(x[0], x[1], x[2]); }, {x, weight, Normal({out})});
  }
}

TEST_P(Twins, GroupedAffine) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t groups = Size(5);
    const int64_t in = Size(70);
    const int64_t out = Size(70);
    Check([](const Tensors& x) { return GroupedAffine(x[0], x[1], x[2]); },
          {Normal({groups, Size(150), in}), Normal({groups, out, in}, 1 / std::sqrt(in)),
           Normal({groups, out})});
  }
}

TEST_P(Twins, LinearUnderAutocastRoundsEachFactorToBf16) {
  const auto rounded = [](const at::Tensor& x) { return x.to(at::kBFloat16).to(at::kFloat); };
  const Op linear = [](const Tensors& x) { return Linear(x[0], x[1]); };
  const Op in_bf16 = [&](const Tensors& x) {
    at::autocast::set_autocast_enabled(at::kCPU, true);
    at::Tensor y = linear(x);
    at::autocast::set_autocast_enabled(at::kCPU, false);
    return y;
  };
  for (int trial = 0; trial < 2 * kTrials; ++trial) {
    const int64_t in = Size(300);
    const Tensors inputs{Normal({Size(3), Size(150), in}), Normal({Size(150), in})};
    const at::Tensor d_y = Normal({inputs[0].size(0), inputs[0].size(1), inputs[1].size(0)});
    const Tensors plain = Evaluate("plain", linear, {rounded(inputs[0]), rounded(inputs[1])},
                                   [&](const at::Tensor&) { return rounded(d_y); });
    const Tensors ours =
        Evaluate(GetParam(), in_bf16, inputs, [&](const at::Tensor&) { return d_y.clone(); });
    for (size_t i = 0; i < plain.size(); ++i) {
      EXPECT_LE(ours[i].sub(plain[i]).abs().max().item<double>(),
                2e-6 * plain[i].abs().max().item<double>())
          << "result " << i << " for " << inputs[0].sizes() << " and " << inputs[1].sizes();
    }
    ExpectToPassNanOn(in_bf16, inputs);
  }
}

TEST_P(Twins, LinearCrossEntropy) {
  for (int trial = 0; trial < 2 * kTrials; ++trial) {
    const int64_t classes = Size(400);
    const int64_t in = Size(70);
    const at::Tensor targets = Indexes(classes, {Size(3), Size(150)});
    const at::Tensor x = Normal({targets.size(0), targets.size(1), in});
    const at::Tensor weight = Normal({classes, in}, 2 / std::sqrt(in));
    Check([&](const Tensors& x) { return LinearCrossEntropy(x[0], x[1], targets); }, {x, weight});
    Check([&](const Tensors& x) { return LinearCrossEntropy(x[0], weight, targets); }, {x});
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
    const at::Tensor table = Normal({vocabulary, Size(70)});
    Check([&](const Tensors& x) { return Embedding(tokens, x[0]); }, {table});
    Check([&](const Tensors& x) { return Embedding(tokens, x[0], x[1]); },
          {table, Normal({tokens.size(1) + trial % 3, table.size(1)})});
  }
}

TEST_P(Twins, LayerNorm) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t width = 3 + Size(130);  // With fewer, a row's values are often nearly equal.
    Check([](const Tensors& x) { return LayerNorm(x[0], x[1], x[2]); },
          {Normal({Size(3), Size(100), width}).add(1), Normal({width}), Normal({width})}, 5e-6);
  }
}

TEST_P(Twins, OtherNorms) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t width = 3 + Size(130);
    const at::Tensor x = Normal({Size(5), Size(100), width}).add(1);
    Check([](const Tensors& x) { return RmsNorm(x[0], x[1]); }, {x, Normal({width})});
    Check([](const Tensors& x) { return GroupedLayerNorm(x[0], x[1], x[2]); },
          {x, Normal({x.size(0), width}), Normal({x.size(0), width})}, 5e-6);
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
    Check([](const Tensors& x) { return SiluGateOfHalves(x[0]); },
          {Normal({sizes[0], sizes[1], 2 * sizes[2]}, 2)});
    Check([](const Tensors& x) { return Softmax(x[0]); }, {Normal(sizes, deviation)});
    Check([](const Tensors& x) { return Add(x[0], x[1]); }, {Normal(sizes), Normal(sizes)});
    Check([](const Tensors& x) { return Multiply(x[0], x[1]); }, {Normal(sizes), Normal(sizes)});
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
    Check([](const Tensors& x) { return AddMixture(x[1], x[0], {x.begin() + 2, x.end()}); },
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

TEST_P(Twins, GatedRecurrence) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::vector<int64_t> sizes{Size(3), Size(200), Size(70)};
    const Tensors inputs{Normal(sizes), Normal(sizes, 3), Normal(sizes, 3)};
    Check([](const Tensors& x) { return GatedRecurrence(x[0], x[1], x[2]); }, inputs);
  }
}

TEST_P(Twins, SpectralFilter) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t period = 1 + Size(140);
    const at::Tensor x = Normal({Size(9), Size(period), Size(20)});
    const at::Tensor present = Present(x.size(0), x.size(1));
    Check([&](const Tensors& x) { return SpectralFilter(x[0], present, x[1], period); },
          {x, Normal({2, x.size(2), 1 + Size(9)})}, 5e-6);
  }
}

TEST_P(Twins, Waves) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const WaveShape shape = trial % 2 == 0 ? WaveShape::kSine : WaveShape::kTriangle;
    const int64_t points = Size(100);
    const int64_t waves = Size(40);
    Check([=](const Tensors& x) { return Waves(shape, x[0], x[1], points); },
          {Normal({waves}), Normal({waves})}, 1e-5);
  }
}

TEST_P(Twins, AdamW) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t size = Size(3000);
    const Tensors before{Normal({size}), Normal({size}), Normal({size}).square(), Normal({size})};
    const auto after = [&](const std::string& kernels) {
      EXPECT_TRUE(fused::ChooseKernels(kernels));
      Tensors all{Norm(before[0])};
      for (const at::Tensor& buffer : before) all.push_back(buffer.clone());
      ApplyAdamW({1.0 + trial % 3, 0.9, 0.95, 0.99, 0.1, 2, 1e-3}, all[1], all[2], all[3], all[4]);
      return all;
    };
    const Tensors plain = after("plain");
    const Tensors ours = after(GetParam());
    for (size_t i = 0; i < plain.size(); ++i) {
      EXPECT_TRUE(ours[i].allclose(plain[i], /*rtol=*/1e-6, /*atol=*/1e-6)) << i << " of " << size;
    }
  }
}

TEST_P(Twins, AttentionOverPaddedExamples) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t heads = Size(4);
    const at::Tensor qkv = Normal({Size(4), Size(140), 3 * heads * Size(40)});
    const int64_t time = qkv.size(1);
    const at::Tensor present = Present(qkv.size(0), time);
    const at::Tensor dropout =
        trial % 3 == 0 ? at::Tensor() : Normal({qkv.size(0), heads, time, time}).gt(-1).mul(1.2);
    Check([&](const Tensors& x) { return Attention(x[0], heads, present, dropout); }, {qkv}, 5e-6);
  }
}

TEST_P(Twins, NormalizedAttention) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int64_t heads = Size(5);
    Check([=](const Tensors& x) { return NormalizedCausalAttention(x[0], heads); },
          {Normal({Size(2), Size(140), 3 * heads * (3 + Size(40))})}, 5e-6);
  }
}

// Each result is used by any number of later ops, of either kind, and by one op twice.
TEST_P(Twins, KernelsAndPlainOpsMixInAnyGraph) {
  for (int trial = 0; trial < 5 * kTrials; ++trial) {
    const int64_t width = 3 + Size(30);
    const Op graph = [trial](const Tensors& x) {
      std::mt19937 draws(trial);
      Tensors made{x[0], Linear(x[0], x[1])};
      const auto any = [&] {
        return made[made.size() - 1 - draws() % std::min<size_t>(made.size(), 4)];
      };
      for (int op = 0; op < 12; ++op) {
        const at::Tensor a = any();
        const at::Tensor b = any();
        const std::array<std::function<at::Tensor()>, 10> ops{
            [&] { return Linear(a, x[1], b); },
            [&] { return Linear(a, x[1].t()); },
            [&] { return Add(a, b); },
            [&] { return Multiply(Softmax(a), b); },
            [&] { return SiluGate(Softmax(a), b); },
            [&] { return CausalConvolution(a, x[1]); },
            [&] { return Gelu(a); },
            [&] { return a.add(b); },
            [&] { return a.flip(1).tanh(); },
            [&] { return Gelu(a).mul_(0.5); }};
        made.push_back(ops.at(draws() % ops.size())());
      }
      return Linear(Add(made.back(), made[1]), x[1], x[0]);
    };
    ExpectAlike(graph, {Normal({2, Size(20), width}), Normal({width, width}, 1 / std::sqrt(width))},
                1e-5);
  }
}

TEST_P(Twins, AGraphThatNeverGoesBackwardsIsFreed) {
  ASSERT_TRUE(fused::ChooseKernels(GetParam()));
  const at::Tensor weight = Normal({12, 12}).requires_grad_();
  const at::Tensor gain = Normal({4}).requires_grad_();
  {
    const at::Tensor qkv = Linear(Gelu(Linear(Normal({1, 5, 12}), weight)), weight);
    const at::Tensor y = Add(NormalizedCausalAttention(qkv, 1), CausalAttention(qkv, 1, true));
    const at::Tensor z = Recurrence(Softmax(RmsNorm(y, gain)), gain, gain, gain);
    const at::Tensor last =
        TopKAttention(z, GatedRecurrence(SiluGate(y, z), y, z), Multiply(y, z), 2);
    EXPECT_GT(weight.storage().use_count(), 1);
  }
  EXPECT_EQ(weight.storage().use_count(), 1);
  EXPECT_EQ(gain.storage().use_count(), 1);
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
