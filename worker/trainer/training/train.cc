#include "worker/trainer/training/train.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <string>

#include "worker/trainer/data/corpus.h"
#include "worker/trainer/training/device.h"
#include "worker/trainer/training/learner.h"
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

class TrainingLoop {
 public:
  TrainingLoop(const Run& run, const Manifest& manifest, at::Device device, Reporter& reporter)
      : run_(run),
        reporter_(reporter),
        train_(run.data.train_path, run.recipe.context),
        valid_(run.data.valid_path, run.recipe.context),
        learner_(run, manifest, device) {}

  // Returns false once it has reported a loss that is not finite.
  bool TrainStage(const Stage& stage) {
    const Recipe& recipe = run_.recipe;
    learner_.BeginStage(stage.precision);
    Clock::time_point start = Clock::now();
    for (int64_t step = stage.first_step; step <= stage.last_step; ++step) {
      const double lr = LearningRate(recipe, stage, step);
      RecordLoss(learner_.ComputeGradients(train_.Sample(run_.seed, step, recipe.batch)));
      const at::Tensor norm = learner_.Update(lr);
      if (!IsMilestone(step, recipe.steps, kTrainPoints)) continue;

      // Reading the loss waits for the device, so the clock sees all of the work.
      const auto loss = loss_.item<double>();
      training_time_ += Clock::now() - start;
      reporter_.Report(step,
                       {{"train_loss", loss}, {"lr", lr}, {"grad_norm", norm.item<double>()}});
      if (!std::isfinite(loss)) return false;
      if (IsMilestone(step, recipe.steps, kProbePoints) && !Probe(step)) return false;
      start = Clock::now();
    }
    training_time_ += Clock::now() - start;
    return true;
  }

  void Validate() {
    const Recipe& recipe = run_.recipe;
    const Evaluation evaluation = learner_.Evaluate(valid_, valid_.TileCount());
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

 private:
  // A loss that is not finite sticks, so that one between two reports is seen without reading
  // every step's loss back from the device.
  void RecordLoss(const at::Tensor& loss) {
    loss_ = loss_.defined() ? loss.where(loss_.isfinite(), loss_) : loss;
  }

  bool Probe(int64_t step) {
    const double loss = learner_.Evaluate(valid_, ProbeSize(run_.recipe, valid_)).loss;
    reporter_.Report(step, {{"probe_loss", loss}});
    return std::isfinite(loss);
  }

  const Run& run_;
  Reporter& reporter_;
  Corpus train_;
  Corpus valid_;
  Learner learner_;
  at::Tensor loss_;
  std::chrono::duration<double> training_time_{0};
};

}  // namespace

void Train(const Run& run, Reporter& reporter) {
  PinArithmetic();
  const at::Device device = FindDevice(run.device);
  const Manifest manifest =
      run.family->manifest(run.options, run.data.vocabulary, run.recipe.context);
  reporter.Log("training " + run.family->name + " with " +
               std::to_string(manifest.ParameterCount()) + " parameters on " + device.str() +
               " for " + std::to_string(run.recipe.steps) + " steps, seed " +
               std::to_string(run.seed));

  TrainingLoop loop(run, manifest, device, reporter);
  for (const Stage& stage : Stages(run.recipe)) {
    if (stage.first_step > 1) {
      reporter.Log("switching to ternary at step " + std::to_string(stage.first_step) +
                   ", with a fresh optimizer and a peak lr of " + FormatReal(stage.peak_lr));
    }
    if (!loop.TrainStage(stage)) return;
  }
  loop.Validate();
}

}  // namespace fairsweep::trainer
