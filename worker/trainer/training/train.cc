#include "worker/trainer/training/train.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>

#include "worker/trainer/checkpoints/output_folder.h"
#include "worker/trainer/data/corpus.h"
#include "worker/trainer/training/device.h"
#include "worker/trainer/training/learner.h"
#include "worker/trainer/training/memory_check.h"
#include "worker/trainer/training/schedule.h"

namespace fairsweep::trainer {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int64_t kTrainPoints = 500;
constexpr int64_t kProbePoints = 10;
static_assert(kTrainPoints % kProbePoints == 0, "probes happen only on reported steps");

// All the probes together score at most 5% as many windows as training does, forward only.
int64_t ProbeSize(const Recipe& recipe, const Corpus& valid) {
  const double affordable = static_cast<double>(recipe.steps) * static_cast<double>(recipe.batch) *
                            0.05 / static_cast<double>(kProbePoints);
  return std::min(static_cast<int64_t>(std::clamp(affordable, 1.0, 64.0)), valid.TileCount());
}

TrainingTensors TensorsOf(const Manifest& manifest, const LearnerState& state) {
  return {.weights = ByName(manifest, state.values),
          .mean = ByName(manifest, state.optimizer.mean),
          .mean_square = ByName(manifest, state.optimizer.mean_square)};
}

class TrainingLoop {
 public:
  TrainingLoop(const Run& run, const Manifest& manifest, at::Device device, Reporter& reporter,
               StopRequest& stop)
      : run_(run),
        manifest_(manifest),
        reporter_(reporter),
        stop_(stop),
        train_(run.data.train_path, run.recipe.context),
        valid_(run.data.valid_path, run.recipe.context),
        learner_(run, manifest, device) {}

  Ending Train() {
    if (!run_.checkpoints.resume_from.empty()) Resume(run_.checkpoints.resume_from);
    if (!run_.checkpoints.folder.empty()) {
      output_.emplace(run_, reporter_);
      stop_.Defer();
    }
    for (const Stage& stage : Stages(run_.recipe)) {
      if (step_ < stage.first_step) BeginStage(stage);
      if (const std::optional<Ending> early = FinishStage(stage)) return *early;
    }
    return Validate();
  }

 private:
  void BeginStage(const Stage& stage) {
    if (stage.first_step > 1) {
      reporter_.Log("switching to ternary at step " + std::to_string(stage.first_step) +
                    ", with a fresh optimizer and a peak lr of " + FormatReal(stage.peak_lr));
    }
    learner_.BeginStage(stage.precision);
  }

  // Takes whatever steps of `stage` are left. Returns nothing if the run goes on.
  std::optional<Ending> FinishStage(const Stage& stage) {
    const Recipe& recipe = run_.recipe;
    Clock::time_point start = Clock::now();
    while (step_ < stage.last_step) {
      const double lr = LearningRate(recipe, stage, ++step_);
      RecordLoss(learner_.ComputeGradients(train_.Sample(run_.seed, step_, recipe.batch)));
      const at::Tensor norm = learner_.Update(lr);
      const bool report = IsMilestone(step_, recipe.steps, kTrainPoints);
      const bool save = output_ && output_->CheckpointIsDue();
      if (!report && !save && !stop_.pending()) continue;

      // Reading the loss waits for the device, so the clock sees all of the work.
      const auto loss = loss_.item<double>();
      training_time_ += Clock::now() - start;
      if (report && !ReportStep(loss, lr, norm.item<double>())) return Ending::kDiverged;
      if (save) Save();
      if (stop_.pending()) return Stop();
      start = Clock::now();
    }
    training_time_ += Clock::now() - start;
    return std::nullopt;
  }

  // A loss that is not finite sticks, so that one between two reports is seen without reading
  // every step's loss back from the device.
  void RecordLoss(const at::Tensor& loss) {
    loss_ = loss_.defined() ? loss.where(loss_.isfinite(), loss_) : loss;
  }

  // Returns false once it has reported a loss that is not finite.
  bool ReportStep(double loss, double lr, double norm) {
    reporter_.Report(step_, {{"train_loss", loss}, {"lr", lr}, {"grad_norm", norm}});
    if (!std::isfinite(loss)) return false;
    if (!IsMilestone(step_, run_.recipe.steps, kProbePoints)) return true;
    const double probe_loss = learner_.Evaluate(valid_, ProbeSize(run_.recipe, valid_)).loss;
    reporter_.Report(step_, {{"probe_loss", probe_loss}});
    return std::isfinite(probe_loss);
  }

  Ending Validate() {
    const std::optional<Evaluation> evaluation =
        learner_.Evaluate(valid_, valid_.TileCount(), [&] { return stop_.pending(); });
    if (!evaluation) return Stop();
    ReportResult(*evaluation);
    if (!std::isfinite(evaluation->loss)) return Ending::kDiverged;
    if (output_) {
      const at::Tensor evaluated = learner_.parameters().published().cpu();
      output_->AddWeights(ByName(manifest_, evaluated));
    }
    return Ending::kTrained;
  }

  void ReportResult(const Evaluation& evaluation) {
    const Recipe& recipe = run_.recipe;
    const double seconds = training_time_.count();
    const double tokens =
        static_cast<double>(recipe.steps) * static_cast<double>(recipe.batch * recipe.context);
    Metrics metrics = {{"val_loss", evaluation.loss},
                       {"val_bits", evaluation.loss / std::numbers::ln2},
                       {"tokens_per_second", tokens / seconds},
                       {"train_seconds", seconds}};
    metrics.insert(metrics.end(), evaluation.observations.begin(), evaluation.observations.end());
    reporter_.Report(recipe.steps, metrics);
  }

  Ending Stop() {
    Save();
    return Ending::kStopped;
  }

  void Save() {
    if (saved_step_ == step_) return;
    // The weights can overflow a step before any loss shows it.
    const auto loss = loss_.item<double>();
    if (!std::isfinite(loss) || !learner_.parameters().values().isfinite().all().item<bool>()) {
      return;
    }
    const LearnerState state = learner_.State();
    output_->AddCheckpoint({.step = step_,
                            .optimizer_steps = state.optimizer.steps,
                            .train_loss = loss,
                            .train_seconds = training_time_.count()},
                           TensorsOf(manifest_, state));
    saved_step_ = step_;
  }

  void Resume(const std::string& checkpoint) {
    LearnerState state = learner_.State();
    const Progress progress = ReadCheckpoint(checkpoint, run_, TensorsOf(manifest_, state));
    state.optimizer.steps = progress.optimizer_steps;
    step_ = saved_step_ = progress.step;
    learner_.Restore(StageOf(run_.recipe, step_).precision, state);
    loss_ = learner_.parameters().values().new_full({}, progress.train_loss, at::kDouble);
    training_time_ = std::chrono::duration<double>(progress.train_seconds);
    reporter_.Log("resumed from the checkpoint of step " + std::to_string(step_));
  }

  const Run& run_;
  const Manifest& manifest_;
  Reporter& reporter_;
  StopRequest& stop_;
  Corpus train_;
  Corpus valid_;
  Learner learner_;
  std::optional<OutputFolder> output_;
  int64_t step_ = 0;  // The last that was taken.
  int64_t saved_step_ = 0;
  at::Tensor loss_;
  std::chrono::duration<double> training_time_{0};
};

}  // namespace

Ending Train(const Run& run, Reporter& reporter, StopRequest& stop) {
  PinArithmetic();
  const at::Device device = FindDevice(run.device);
  const Manifest manifest =
      run.family->manifest(run.options, run.data.vocabulary, run.recipe.context);
  reporter.Log("training " + run.family->name + " with " +
               std::to_string(manifest.ParameterCount()) + " parameters on " + device.str() +
               " for " + std::to_string(run.recipe.steps) + " steps, seed " +
               std::to_string(run.seed));
  CheckMemory(run.recipe, manifest, device);
  return TrainingLoop(run, manifest, device, reporter, stop).Train();
}

}  // namespace fairsweep::trainer
