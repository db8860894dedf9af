#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "worker/trainer/data/dataset.h"
#include "worker/trainer/gpu/runtime.h"
#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"
#include "worker/trainer/training/learner.h"

namespace fairsweep::trainer {

// Brings the batches of Corpus::Sample() to a device, through one buffer that never moves. If the
// corpus is resident there, a step sends only where its windows start; otherwise, the windows.
class WindowFeed {
 public:
  // Takes at most `room` bytes of the device for the corpus, which must outlive it.
  WindowFeed(const Run& run, const Corpus& corpus, at::Device device, int64_t room);

  // Never waits for the device. Throws BadInput for an id past the vocabulary.
  void Load(int64_t step);
  // [batch, context + 1], of the step that was loaded last. It can be captured.
  at::Tensor Windows() const;

  bool resident() const { return tokens_.defined(); }

 private:
  const Corpus* corpus_;
  uint64_t seed_;
  int64_t batch_;
  int64_t length_;
  at::Tensor tokens_;  // [tokens, bytes of one], as in the file.
  at::Tensor loaded_;
};

// The two ways to take a training step.

// On the learner's device, and unread.
struct StepResult {
  at::Tensor loss;  // The batch's mean, before the update.
  at::Tensor norm;  // The gradients', before clipping.
};

// Whatever a stepper is made from must outlive it.
class Stepper {
 public:
  virtual ~Stepper() = default;

  // Trains on the batch of `step`, from 1.
  virtual StepResult Take(int64_t step, double lr) = 0;
};

// A language model's steps, with all that differs between them in buffers that never move. So one
// step can be captured, and replayed for the rest of its stage.
class ReplayingStepper final : public Stepper {
 public:
  // As gpu::Capture().
  using Capture = std::function<gpu::Work(const gpu::Work&)>;

  // Eager steps before each capture. They are the run's own, so none is wasted or needs undoing.
  static constexpr int kWarmUpSteps = 2;

  ReplayingStepper(WindowFeed feed, Learner& learner, Capture capture, Reporter& reporter);

  StepResult Take(int64_t step, double lr) override;

 private:
  void Launch(int64_t step);
  void TryCapture(int64_t step);

  WindowFeed feed_;
  Learner* learner_;
  Capture capture_;  // Empty once it has failed.
  Reporter* reporter_;
  StepResult result_;
  // A capture holds for one precision. Restoring a state or restarting the optimizer moves no
  // buffer.
  Precision precision_;
  int64_t eager_steps_ = 0;
  gpu::Work replay_;
};

// A ReplayingStepper for a language model on a GPU. Any other launches each step anew.
std::unique_ptr<Stepper> MakeStepper(const Run& run, const Dataset& data, Learner& learner,
                                     Reporter& reporter);

}  // namespace fairsweep::trainer
