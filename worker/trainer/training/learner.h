#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "worker/trainer/data/corpus.h"
#include "worker/trainer/models/model.h"
#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"
#include "worker/trainer/training/adamw.h"
#include "worker/trainer/training/parameters.h"

namespace fairsweep::trainer {

// Means over all the positions that were scored.
struct Evaluation {
  double loss = 0;
  Metrics observations;
};

// All that a Learner carries from one step of a stage to the next, in flat buffers on the CPU.
struct LearnerState {
  at::Tensor values;
  AdamW::State optimizer;
};

// One run's model and optimizer on one device. It takes steps; when and on what is up to its
// caller. Tensors come back unread, so that only the caller decides when to wait for the device.
class Learner {
 public:
  Learner(const Run& run, const Manifest& manifest, at::Device device);

  // Restarts the optimizer, and uses `precision` from here on, in evaluations too.
  void BeginStage(Precision precision);

  // Returns the batch's mean loss, and leaves its gradients for Update().
  at::Tensor ComputeGradients(const Windows& batch);
  // Returns the gradients' norm before clipping.
  at::Tensor Update(double lr);

  // Scores `count` of the corpus's tiles, evenly spaced; so TileCount() scores them all.
  Evaluation Evaluate(const Corpus& corpus, int64_t count) const;
  // The same, but asks `give_up` before each forward pass, and returns nothing once it says so.
  std::optional<Evaluation> Evaluate(const Corpus& corpus, int64_t count,
                                     const std::function<bool()>& give_up) const;

  // On a CPU it shares the learner's buffers, so it holds only until the next Update().
  LearnerState State() const;
  // Carries on from `state`, within a stage of `precision`.
  void Restore(Precision precision, const LearnerState& state);

  at::Tensor Logits(const at::Tensor& tokens, Observations* observations = nullptr) const;
  const Parameters& parameters() const { return parameters_; }

 private:
  at::Tensor ToDevice(const Windows& windows) const;
  at::Tensor SummedLoss(const at::Tensor& windows, Observations* observations) const;

  at::Device device_;
  int64_t context_;
  int64_t micro_batch_;
  Precision precision_ = Precision::kFp32;
  Parameters parameters_;
  std::unique_ptr<Model> model_;
  AdamW optimizer_;
};

}  // namespace fairsweep::trainer
