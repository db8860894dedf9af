#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "worker/trainer/data/dataset.h"
#include "worker/trainer/models/model.h"
#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"
#include "worker/trainer/training/adamw.h"
#include "worker/trainer/training/parameters.h"
#include "worker/trainer/training/passes.h"

namespace fairsweep::trainer {

// Means over all the targets that were scored.
struct Evaluation {
  double loss = 0;
  double accuracy = 0;  // A classifier's only.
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

  // Restarts the optimizer, and uses `precision` from here on, in evaluations too. Only a run
  // whose recipe is ternary has room for that.
  void BeginStage(Precision precision);

  // Returns the batch's mean loss, and leaves its gradients for Update(). The step decides dropout.
  at::Tensor ComputeGradients(const Batch& batch, int64_t step);
  // Returns the gradients' norm before clipping.
  at::Tensor Update(double lr);

  // The same step in parts, of which only PrepareUpdate() cannot be captured. `windows` is on the
  // device, and is a language model's batch as [batch, context + 1].
  at::Tensor ComputeGradients(const at::Tensor& windows, int64_t step);
  void PrepareUpdate(double lr) { optimizer_.Prepare(lr); }
  at::Tensor ApplyUpdate();

  // Scores `count` of the sequences, evenly spaced and without dropout.
  Evaluation Evaluate(const Dataset& data, int64_t count) const;
  // The same, but asks `give_up` before each forward pass, and returns nothing once it says so.
  std::optional<Evaluation> Evaluate(const Dataset& data, int64_t count,
                                     const std::function<bool()>& give_up) const;

  // On a CPU it shares the learner's buffers, so it holds only until the next Update().
  LearnerState State() const;
  // Carries on from `state`, within a stage of `precision`.
  void Restore(Precision precision, const LearnerState& state);

  at::Tensor Logits(std::span<const Sequence> sequences) const;
  at::Tensor Logits(const Input& input, Observations* observations = nullptr) const;
  const Parameters& parameters() const { return parameters_; }
  Precision precision() const { return precision_; }

 private:
  at::Tensor Loss(const Input& input, const at::Tensor& targets,
                  Observations* observations = nullptr) const;

  at::Device device_;
  bool classifies_;
  RandomStream dropout_;
  PassSizer passes_;
  Precision precision_ = Precision::kFp32;
  Parameters parameters_;
  std::unique_ptr<Model> model_;
  AdamW optimizer_;
};

}  // namespace fairsweep::trainer
