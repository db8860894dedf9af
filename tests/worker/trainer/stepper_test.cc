#include "worker/trainer/training/stepper.h"

#include <ATen/Context.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/tensor.h>

#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "common/architectures/conventions.h"
#include "common/architectures/family.h"
#include "tests/worker/trainer/fixtures.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/ops.h"
#include "worker/trainer/training/device.h"

namespace fairsweep::trainer {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;

constexpr int64_t kAnyRoom = std::numeric_limits<int64_t>::max();

// What a GPU does, as far as a CPU can do it too.
class StepperTest : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    PinArithmetic();
    if (GetParam() == "cuda" && DescribeDevices().size() == 1) {
      GTEST_SKIP() << "LibTorch finds no GPU";
    }
    scope_.emplace(device());
    run_.family = FindFamily("transformer");
    run_.options = std::get<Options>(
        ResolveOptions(*run_.family, {{"layers", int64_t{1}}, {"width", int64_t{12}}}));
    run_.seed = 3;
    run_.recipe = {.context = 9, .batch = 5, .steps = 100, .weight_decay = 0.5, .clip = 0.5};
    run_.recipe.precision = Precision::kTernary;
  }

  static at::Device device() { return FindDevice(GetParam()); }

  // A CPU "replays" the work by doing it again.
  static gpu::Work Capture(const gpu::Work& work) {
    return device().is_cpu() ? work : gpu::Capture(work);
  }

  // A capture whose work ends by reading a tensor back.
  static ReplayingStepper::Capture Spoilt(void (*read)(const at::Tensor&)) {
    return [read](const gpu::Work& work) -> gpu::Work {
      if (device().is_cpu()) throw gpu::CaptureError("called a synchronizing CUDA operation");
      return gpu::Capture([&] {
        work();
        read(at::arange(1, at::device(device())));
      });
    };
  }

  // Holds `steps` of each of two stages against a CPU's plain steps, and returns the log.
  std::string TrainBesideTheCpu(const ReplayingStepper::Capture& capture, int64_t steps) {
    const TemporaryFile file(Counting(250));
    const Corpus corpus(file.path(), run_.shape());
    const Manifest manifest = run_.BuildManifest();
    std::ostringstream log;
    Reporter reporter(log);
    Learner plain_learner(run_, manifest, at::kCPU);
    const std::unique_ptr<Stepper> plain = MakeStepper(run_, corpus, plain_learner, reporter);
    Learner learner(run_, manifest, device());
    ReplayingStepper replaying(WindowFeed(run_, corpus, device(), kAnyRoom), learner, capture,
                               reporter);
    int64_t step = 0;
    for (const Precision precision : {Precision::kFp32, Precision::kTernary}) {
      plain_learner.BeginStage(precision);
      learner.BeginStage(precision);
      std::vector<std::pair<StepResult, StepResult>> results;
      for (int64_t i = 1; i <= steps; ++i) {
        const double lr = 1e-3 * static_cast<double>(i);
        ++step;
        results.emplace_back(replaying.Take(step, lr), plain->Take(step, lr));
      }
      // Read late, since a result must outlast the steps after it.
      for (const auto& [actual, expected] : results) {
        EXPECT_TRUE(actual.loss.cpu().allclose(expected.loss, /*rtol=*/2e-6));
        EXPECT_TRUE(actual.norm.cpu().allclose(expected.norm, /*rtol=*/1e-4));
      }
      EXPECT_EQ(learner.State().optimizer.steps, steps);
    }
    return log.str();
  }

  trainer::Run run_;

 private:
  std::optional<DeviceScope> scope_;
};

TEST_P(StepperTest, CapturesEachStageAfterItsWarmUpAndTrainsAsTheCpuDoes) {
  EXPECT_EQ(TrainBesideTheCpu(Capture, /*steps=*/5),
            "replaying a CUDA graph from step 3\nreplaying a CUDA graph from step 8\n");
}

TEST_P(StepperTest, CutsALargeBatchIntoPasses) {
  run_.recipe.batch = PassSizer(run_, run_.BuildManifest(), device()).SafeSize() + 2;
  EXPECT_THAT(TrainBesideTheCpu(Capture, /*steps=*/3), HasSubstr("from step 3"));
}

TEST_P(StepperTest, SaysOnceWhyACaptureFailedAndTrainsOn) {
  // LibTorch refuses this copy before CUDA hears of it.
  EXPECT_THAT(TrainBesideTheCpu(Spoilt([](const at::Tensor& x) { x.cpu(); }), /*steps=*/4),
              MatchesRegex("training without a CUDA graph: [^\n]*synchroniz[^\n]*\n"));
}

TEST_P(StepperTest, CapturesAgainAfterCudaGaveUpOnACapture) {
  // item() first asks for pinned memory, and so polls an event, which CUDA forbids in a capture.
  EXPECT_THAT(TrainBesideTheCpu(Spoilt([](const at::Tensor& x) { x.item(); }), /*steps=*/4),
              MatchesRegex("training without a CUDA graph: [^\n]+\n"));
  EXPECT_THAT(TrainBesideTheCpu(Capture, /*steps=*/4), HasSubstr("from step 3"));
}

TEST_P(StepperTest, FeedsTheCorpusOwnBatchesWhetherResidentOrNot) {
  for (const int64_t vocabulary : {256, 65'000, 1 << 25}) {
    run_.data.vocabulary = vocabulary;
    const TemporaryFile file(Counting(200, TokenBytes(vocabulary), vocabulary - 200));
    const Corpus corpus(file.path(), run_.shape());
    for (const int64_t room : {corpus.file().size(), corpus.file().size() - 1}) {
      WindowFeed feed(run_, corpus, device(), room);
      EXPECT_EQ(feed.resident(), room == corpus.file().size());
      for (const int64_t step : {1, 7}) {
        std::vector<int64_t> expected;
        for (const Sequence& sequence : corpus.Sample(run_.seed, step, run_.recipe.batch)) {
          expected.push_back(sequence.tokens.front());
          expected.insert(expected.end(), sequence.targets.begin(), sequence.targets.end());
        }
        feed.Load(step);
        EXPECT_TRUE(feed.Windows().cpu().equal(at::tensor(expected).view({run_.recipe.batch, -1})));
      }
    }
  }
}

TEST_P(StepperTest, LeavesOnTheHostACorpusThatARunBarelyReads) {
  run_.recipe.steps = 1;
  const TemporaryFile file(Counting(1000));
  const Corpus corpus(file.path(), run_.shape());
  EXPECT_FALSE(WindowFeed(run_, corpus, device(), kAnyRoom).resident());
}

TEST_P(StepperTest, NamesAnIdPastTheVocabulary) {
  run_.data.vocabulary = 9;
  const TemporaryFile file(Counting(10));
  const Corpus corpus(file.path(), run_.shape());
  WindowFeed feed(run_, corpus, device(), kAnyRoom);
  EXPECT_THAT([&] { feed.Load(1); }, IsRefusedWith("the token 9 at byte 9"));
}

TEST_P(StepperTest, FusedAdamWAgreesWithThePlainOne) {
  const auto ripples = [](double rate) { return at::arange(1003, at::kFloat).mul(rate).sin(); };
  for (const double clip : {0.0, 0.5, 1e3}) {
    run_.recipe.clip = clip;
    const at::Tensor expected = ripples(1);
    const at::Tensor actual = ripples(1).to(device());
    AdamW plain(run_.recipe, expected);
    AdamW fused(run_.recipe, actual);
    for (int step = 1; step <= 6; ++step) {
      const at::Tensor gradients = ripples(step + 1).mul(step);
      fused.Prepare(0.01 * step);
      const at::Tensor norm = fused.Apply(gradients.clone().to(device()));
      EXPECT_TRUE(norm.cpu().allclose(plain.Step(gradients, 0.01 * step)));
    }
    EXPECT_TRUE(actual.cpu().allclose(expected, /*rtol=*/1e-5, /*atol=*/1e-6));
    EXPECT_TRUE(fused.state().mean_square.cpu().allclose(plain.state().mean_square));

    fused.Prepare(1e300);
    fused.Apply(ripples(1).to(device()));
    EXPECT_FALSE(actual.square().isfinite().all().item<bool>());
  }
}

TEST_P(StepperTest, CausalAttentionNeedsNoUnfusedBackend) {
  const std::string kernels = ops::fused::ChosenKernels();
  ops::fused::ChooseKernels("plain");
  at::globalContext().setSDPUseMath(false);
  for (const int64_t channels : {6, 13, 16, 52}) {
    constexpr int64_t kHeads = 4;
    const at::Tensor qkv = at::arange(int64_t{2} * 70 * 3 * kHeads * channels, at::kFloat)
                               .sin()
                               .view({2, 70, -1})
                               .to(device())
                               .requires_grad_();
    EXPECT_NO_THROW(ops::CausalAttention(qkv, kHeads, channels % 2 == 0).sum().backward());
    EXPECT_NO_THROW(ops::NormalizedCausalAttention(qkv, kHeads).sum().backward());
  }
  at::globalContext().setSDPUseMath(true);
  ops::fused::ChooseKernels(kernels);
}

INSTANTIATE_TEST_SUITE_P(Devices, StepperTest, ::testing::Values("cpu", "cuda"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace fairsweep::trainer
