#include "worker/trainer/training/stepper.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

#include <string>
#include <utility>
#include <vector>

#include "worker/trainer/training/device.h"

namespace fairsweep::trainer {
namespace {

// A corpus takes no more of a GPU's free memory, which leaves room for activations and other slots.
constexpr int64_t kCorpusShare = 8;

class EagerStepper final : public Stepper {
 public:
  EagerStepper(const Run& run, const Dataset& data, Learner& learner)
      : run_(&run), data_(&data), learner_(&learner) {}

  StepResult Take(int64_t step, double lr) override {
    at::Tensor loss =
        learner_->ComputeGradients(data_->Sample(run_->seed, step, run_->recipe.batch), step);
    return {std::move(loss), learner_->Update(lr)};
  }

 private:
  const Run* run_;
  const Dataset* data_;
  Learner* learner_;
};

void LogEagerSteps(Reporter& reporter, const std::string& cause) {
  reporter.Log("training without a CUDA graph: " + cause);
}

}  // namespace

WindowFeed::WindowFeed(const Run& run, const Corpus& corpus, at::Device device, int64_t room)
    : corpus_(&corpus), seed_(run.seed), batch_(run.recipe.batch), length_(run.recipe.context + 1) {
  const TokenFile& file = corpus.file();
  // A short run would spend longer on sending a large corpus than on sending all of its windows.
  const double streamed = static_cast<double>(run.recipe.steps) *
                          static_cast<double>(batch_ * length_) * sizeof(int64_t);
  // Only the host can tell where a bad id lies.
  if (file.size() <= room && static_cast<double>(file.size()) <= streamed &&
      file.IsWithinVocabulary()) {
    // LibTorch has no read-only tensors.
    tokens_ = at::from_blob(const_cast<uint8_t*>(file.bytes().data()),
                            {file.size() / file.token_bytes(), file.token_bytes()}, at::kByte)
                  .to(device);
  }
  loaded_ = at::empty({batch_, resident() ? 1 : length_}, at::device(device).dtype(at::kLong));
}

void WindowFeed::Load(int64_t step) {
  const std::vector<int64_t> starts = corpus_->SampleStarts(seed_, step, batch_);
  std::vector<int64_t> windows;
  if (!resident()) {
    for (const int64_t start : starts) {
      const std::vector<int64_t> window = corpus_->Window(start);
      windows.insert(windows.end(), window.begin(), window.end());
    }
  }
  const at::Tensor staged =
      Staged(resident() ? starts : windows, loaded_.sizes(), loaded_.device());
  loaded_.copy_(staged, /*non_blocking=*/true);
}

at::Tensor WindowFeed::Windows() const {
  if (!resident()) return loaded_;
  const at::Tensor places = loaded_.add(at::arange(length_, loaded_.options())).flatten();
  const at::Tensor bytes = tokens_.index_select(0, places).view({batch_, length_, -1});
  at::Tensor windows = bytes.select(-1, 0).to(at::kLong);
  for (int64_t i = 1; i < bytes.size(-1); ++i) {
    windows.add_(bytes.select(-1, i).to(at::kLong), /*alpha=*/int64_t{1} << (8 * i));
  }
  return windows;
}

ReplayingStepper::ReplayingStepper(WindowFeed feed, Learner& learner, Capture capture,
                                   Reporter& reporter)
    : feed_(std::move(feed)),
      learner_(&learner),
      capture_(std::move(capture)),
      reporter_(&reporter),
      result_{.loss = learner.parameters().values().new_zeros({}, at::kDouble),
              .norm = learner.parameters().values().new_zeros({})},
      precision_(learner.precision()) {}

StepResult ReplayingStepper::Take(int64_t step, double lr) {
  if (std::exchange(precision_, learner_->precision()) != learner_->precision()) {
    replay_ = nullptr;
    eager_steps_ = 0;
  }
  feed_.Load(step);
  learner_->PrepareUpdate(lr);
  if (capture_ && !replay_ && eager_steps_ >= kWarmUpSteps) TryCapture(step);
  if (replay_) {
    replay_();
  } else {
    Launch(step);
    ++eager_steps_;
  }
  return {result_.loss.clone(), result_.norm.clone()};
}

// `step` reaches only dropout, whose copy from the host waits and so is never captured.
void ReplayingStepper::Launch(int64_t step) {
  result_.loss.copy_(learner_->ComputeGradients(feed_.Windows(), step));
  result_.norm.copy_(learner_->ApplyUpdate());
}

void ReplayingStepper::TryCapture(int64_t step) {
  try {
    replay_ = capture_([this, step] { Launch(step); });
    reporter_->Log("replaying a CUDA graph from step " + std::to_string(step));
  } catch (const gpu::CaptureError& error) {
    capture_ = nullptr;
    LogEagerSteps(*reporter_, error.what());
  }
}

std::unique_ptr<Stepper> MakeStepper(const Run& run, const Dataset& data, Learner& learner,
                                     Reporter& reporter) {
  const at::Device device = learner.parameters().values().device();
  if (device.is_cpu()) return std::make_unique<EagerStepper>(run, data, learner);
  const auto* const corpus = dynamic_cast<const Corpus*>(&data);
  if (corpus == nullptr) {
    LogEagerSteps(reporter, "a classifier's batches vary in shape");
    return std::make_unique<EagerStepper>(run, data, learner);
  }
  WindowFeed feed(run, *corpus, device, gpu::FreeBytes() / kCorpusShare);
  reporter.Log(feed.resident() ? "the corpus is on the GPU" : "sending each batch to the GPU");
  return std::make_unique<ReplayingStepper>(std::move(feed), learner, gpu::Capture, reporter);
}

}  // namespace fairsweep::trainer
