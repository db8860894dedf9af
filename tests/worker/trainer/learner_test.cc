#include "worker/trainer/training/learner.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/tensor.h>
#include <gtest/gtest.h>

#include <cmath>
#include <list>
#include <numbers>

#include "common/architectures/family.h"
#include "tests/worker/trainer/fixtures.h"
#include "worker/trainer/data/dataset.h"
#include "worker/trainer/data/random_stream.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/training/device.h"

namespace fairsweep::trainer {
namespace {

class LearnerTest : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    PinArithmetic();
    if (GetParam() == "cuda" && DescribeDevices().size() == 1) {
      GTEST_SKIP() << "LibTorch finds no GPU";
    }
  }

  // Its recipe is ternary, which leaves room for any precision.
  Learner MakeLearner(const std::string& name, const Options& options, int64_t context,
                      uint64_t seed = 0) {
    trainer::Run run;
    run.family = FindFamily(name);
    run.options = std::get<Options>(ResolveOptions(*run.family, options));
    run.recipe.context = context;
    run.recipe.precision = Precision::kTernary;
    run.data.classes = run.classifies() ? 3 : 0;
    run.seed = seed;
    const Manifest manifest = run.BuildManifest();
    const at::Tensor frozen = Ripples(manifest.FrozenCount());
    const std::string bytes(static_cast<const char*>(frozen.const_data_ptr()), frozen.nbytes());
    run.data.embedding_path = files_.emplace_back(bytes).path();
    return {run, manifest, FindDevice(GetParam())};
  }

  static at::Tensor Ripples(int64_t size) {
    return at::arange(size, at::kFloat).square().sin().mul(0.3);
  }

  // So that no part of the model is idle for starting at zero.
  static void Disturb(Learner& learner, Precision precision) {
    const at::Tensor& values = learner.parameters().values();
    values.add_(Ripples(values.numel()).to(values.device()));
    learner.BeginStage(precision);
  }

  static at::Tensor Tokens(const RandomStream& random, int64_t rows, int64_t time) {
    std::vector<int64_t> tokens(rows * time);
    for (size_t i = 0; i < tokens.size(); ++i) tokens[i] = random.Below(i, 256);
    return at::tensor(tokens).view({rows, time}).to(FindDevice(GetParam()));
  }

 private:
  std::list<TemporaryFile> files_;
};

// Works from the specs, so that a new family or option is covered unasked.
Options RandomOptions(const Family& family, const RandomStream& random) {
  for (uint64_t attempt = 0;; ++attempt) {
    Options options;
    for (const OptionSpec& spec : family.options) {
      const RandomStream draw = random.Fork(attempt).Fork(spec.name);
      const auto choice = [&](int i) {
        return spec.choices[draw.Below(i, std::ssize(spec.choices))];
      };
      switch (spec.type) {
        case OptionType::kInteger:
          // A norm over fewer than three channels forgets nearly all of its input.
          options[spec.name] =
              spec.name.ends_with("width") ? 3 + draw.Below(0, 14) : spec.min + draw.Below(0, 4);
          break;
        case OptionType::kBoolean:
          options[spec.name] = draw.Below(0, 2) == 1;
          break;
        case OptionType::kChoice:
          options[spec.name] = choice(0);
          break;
        case OptionType::kChoiceList:
          options[spec.name] = std::vector{choice(0), choice(1), choice(2)};
          break;
      }
    }
    if (std::holds_alternative<Options>(ResolveOptions(family, options))) return options;
  }
}

TEST_P(LearnerTest, NoLanguageModelSeesTheFutureOrAnotherSequence) {
  for (const Family& family : AllFamilies()) {
    if (family.task != Task::kLanguageModel) continue;
    for (uint64_t seed = 0; seed < 60; ++seed) {
      SCOPED_TRACE(family.name + ", seed " + std::to_string(seed));
      const RandomStream random(seed);
      const int64_t time = 2 + random.Below(0, seed % 2 == 0 ? 8 : 140);
      const int64_t cut = 1 + random.Below(1, time - 1);
      Learner learner = MakeLearner(family.name, RandomOptions(family, random), time, seed);
      Disturb(learner, static_cast<Precision>(seed % 3));

      const at::Tensor tokens = Tokens(random.Fork("tokens"), 3, time);
      const at::Tensor changed = Tokens(random.Fork("changed"), 3, time);
      changed[1].slice(0, 0, cut).copy_(tokens[1].slice(0, 0, cut));
      const at::Tensor before = learner.Logits(Input{tokens});
      const at::Tensor after = learner.Logits(Input{changed});
      EXPECT_TRUE(before[1].slice(0, 0, cut).equal(after[1].slice(0, 0, cut)));
      EXPECT_FALSE(before.equal(after));
    }
  }
}

TEST_P(LearnerTest, PaddingNeverChangesAClassifiersOutput) {
  constexpr int64_t kContext = 24;
  for (const Family& family : AllFamilies()) {
    if (family.task != Task::kClassification) continue;
    for (uint64_t seed = 0; seed < 40; ++seed) {
      SCOPED_TRACE(family.name + ", seed " + std::to_string(seed));
      const RandomStream random(seed);
      const int64_t length = 1 + random.Below(0, kContext - 1);
      Options options = RandomOptions(family, random);
      if (options.contains("dropout_percent")) options["dropout_percent"] = 20;
      Learner learner = MakeLearner(family.name, options, kContext, seed);
      Disturb(learner, seed % 2 == 0 ? Precision::kFp32 : Precision::kTernary);

      // The second row is the example, with other tokens for its padding and another beside it.
      Input padded{Tokens(random.Fork("tokens"), 2, kContext), {kContext, length}};
      Input changed{Tokens(random.Fork("changed"), 2, kContext), {3, length}};
      Input alone{padded.tokens.slice(0, 1).slice(1, 0, length), {length}};
      changed.tokens.slice(0, 1).slice(1, 0, length).copy_(alone.tokens);
      if (seed % 4 < 2) {
        alone.noise = {random.Fork("noise")};
        padded.noise = changed.noise = {random, alone.noise.front()};
      }
      const at::Tensor logits = learner.Logits(padded);
      EXPECT_TRUE(logits[1].equal(learner.Logits(changed)[1]));
      // Sums of other lengths round differently.
      EXPECT_TRUE(logits[1].allclose(learner.Logits(alone)[0], /*rtol=*/1e-5, /*atol=*/1e-6));
      EXPECT_FALSE(logits[0].equal(logits[1]));
    }
  }
}

TEST_P(LearnerTest, AHypersurfaceWithoutAmplitudesIsTheLoopedDecoder) {
  Options options = {{"layers", 2}, {"width", 8}, {"loops", 3}};
  const Learner decoder = MakeLearner("decoder", options, 9);
  options.insert({{"waves", 4}, {"modulation", true}});
  const Learner hypersurface = MakeLearner("hypersurface", options, 9);
  const Weights& weights = hypersurface.parameters().weights();
  for (const auto& [name, weight] : decoder.parameters().weights()) {
    weights.at(name).detach().copy_(weight.detach());
  }
  const Input input{Tokens(RandomStream(0), 2, 9)};
  EXPECT_FALSE(hypersurface.Logits(input).allclose(decoder.Logits(input)));
  for (const auto& [name, weight] : weights) {
    if (name.ends_with(".amplitude")) weight.detach().zero_();
  }
  EXPECT_TRUE(hypersurface.Logits(input).equal(decoder.Logits(input)));
}

TEST_P(LearnerTest, AHypersurfaceWithNeitherSurfaceNorModulationIsTheLoopedDecoder) {
  Options options = {{"layers", 2}, {"width", 8}, {"loops", 3}};
  const Input input{Tokens(RandomStream(0), 2, 9)};
  const at::Tensor logits = MakeLearner("decoder", options, 9).Logits(input);
  options.insert({"surface", std::string("none")});
  EXPECT_TRUE(MakeLearner("hypersurface", options, 9).Logits(input).equal(logits));
  options.insert({"modulation", true});
  EXPECT_FALSE(MakeLearner("hypersurface", options, 9).Logits(input).allclose(logits));
}

TEST_P(LearnerTest, PhasesStartUniformFromZeroToOne) {
  const Learner learner = MakeLearner("hypersurface", {{"layers", 1}, {"width", 4}}, 4);
  const at::Tensor& phases = learner.parameters().weights().at("blocks.0.surface.up.row.phase");
  EXPECT_NEAR(phases.min().item<double>(), 0.02, 0.02);
  EXPECT_NEAR(phases.max().item<double>(), 0.98, 0.02);
}

TEST_P(LearnerTest, InitialValuesFollowTheInitOption) {
  struct Case {
    std::string init;
    std::string parameter;
    double deviation;
    bool uniform = false;
  };
  const double uniform = 1 / std::numbers::sqrt3;  // The deviation within ±1.
  const std::vector<Case> cases = {
      {"fan_in", "tokens", 1.0 / 16},
      {"fan_in", "blocks.0.conv", 1.0 / 4},
      {"gpt2", "head", 0.02},
      {"gpt2", "blocks.0.recurrence.b", 1.0 / 16},
      {"torch", "tokens", 1},
      {"torch", "blocks.0.sparse.value", uniform / 16, true},
      {"torch", "blocks.0.conv", uniform / 4, true},
  };
  for (const Case& c : cases) {
    SCOPED_TRACE(c.init + " " + c.parameter);
    const Learner learner =
        MakeLearner("routed", {{"layers", 1}, {"width", 256}, {"kernel", 16}, {"init", c.init}}, 4);
    const Weights& weights = learner.parameters().weights();
    const at::Tensor z = weights.at(c.parameter).div(c.deviation);
    // Four standard errors of each moment of a normal sample.
    const double margin = 4 / std::sqrt(static_cast<double>(z.numel()));
    EXPECT_NEAR(z.mean().item<double>(), 0, margin);
    EXPECT_NEAR(z.pow(2).mean().item<double>(), 1, margin * std::numbers::sqrt2);
    EXPECT_NEAR(z.pow(4).mean().item<double>(), c.uniform ? 1.8 : 3, margin * std::sqrt(96));
    EXPECT_TRUE(weights.at("blocks.0.recurrence.a").eq(1.5).all().item<bool>());
    EXPECT_TRUE(weights.at("final_norm.weight").eq(1).all().item<bool>());
    EXPECT_TRUE(weights.at("final_norm.bias").eq(0).all().item<bool>());
  }
}

TEST_P(LearnerTest, EachSeedAndParameterHasItsOwnStream) {
  const auto weight = [&](uint64_t seed, const std::string& name) {
    return MakeLearner("routed", {{"layers", 1}, {"width", 8}}, 4, seed)
        .parameters()
        .weights()
        .at(name);
  };
  EXPECT_TRUE(weight(1, "head").equal(weight(1, "head")));
  EXPECT_FALSE(weight(1, "head").equal(weight(2, "head")));
  EXPECT_FALSE(weight(1, "head").equal(weight(1, "tokens")));
}

TEST_P(LearnerTest, Bf16ComputesInBf16OverFp32Weights) {
  Learner learner = MakeLearner("gated_ssm", {{"layers", 1}, {"width", 8}}, 4);
  const at::Tensor tokens = Tokens(RandomStream(0), 1, 4);
  learner.BeginStage(Precision::kBf16);
  const at::Tensor rounded = learner.Logits(Input{tokens});
  // Kernels round the factors of a product, and not its sums.
  EXPECT_EQ(rounded.scalar_type(),
            ops::fused::Serves(learner.parameters().values()) ? at::kFloat : at::kBFloat16);
  EXPECT_EQ(learner.parameters().weights().at("head").scalar_type(), at::kFloat);
  learner.BeginStage(Precision::kFp32);
  const at::Tensor exact = learner.Logits(Input{tokens});
  EXPECT_EQ(exact.scalar_type(), at::kFloat);
  const auto error = rounded.sub(exact).norm().div(exact.norm()).item<double>();
  EXPECT_GT(error, 1e-3);
  EXPECT_LT(error, 2e-2);
}

TEST_P(LearnerTest, MicroBatchesAddUpToTheBatch) {
  // A prime number of windows, which on a CPU takes several passes with a short one at the end.
  constexpr int64_t kWindows = 101;
  const TemporaryFile file(Counting(kWindows * 100 + 1));
  const Corpus corpus(file.path(), {256, 100});
  Learner learner = MakeLearner("gated_ssm", {{"layers", 1}, {"width", 16}}, 100);
  const at::Tensor& gradients = learner.parameters().gradients();
  double loss = 0;
  const at::Tensor sum = gradients.clone();
  Batch all;
  for (int64_t i = 0; i < kWindows; ++i) {
    all.push_back(corpus.Pick(i, kWindows));
    loss += learner.ComputeGradients({all.back()}, 1).item<double>() / kWindows;
    sum.add_(gradients);
  }
  EXPECT_NEAR(learner.ComputeGradients(all, 1).item<double>(), loss, 5e-6);
  EXPECT_TRUE(gradients.allclose(sum.div(kWindows), /*rtol=*/1e-5, /*atol=*/1e-7));
  EXPECT_NEAR(learner.Evaluate(corpus, kWindows).loss, loss, 5e-6);
}

INSTANTIATE_TEST_SUITE_P(Devices, LearnerTest, ::testing::Values("cpu", "cuda"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace fairsweep::trainer
