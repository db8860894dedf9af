#include "worker/trainer/training/train.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "worker/trainer/checkpoints/checkpoint.h"
#include "worker/trainer/data/dataset.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/training/device.h"
#include "worker/trainer/training/learner.h"
#include "worker/trainer/training/passes.h"
#include "worker/trainer/training/schedule.h"
#include "worker/trainer/training/stepper.h"
#include "worker/trainer/training/validation.h"

namespace fairsweep::trainer {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int64_t kTrainPoints = 500;
constexpr int64_t kProbePoints = 10;
static_assert(kTrainPoints % kProbePoints == 0, "probes happen only on reported steps");

TrainingTensors TensorsOf(const Manifest& manifest, const LearnerState& state) {
  return {.weights = ByName(manifest, state.values),
          .mean = ByName(manifest, state.optimizer.mean),
          .mean_square = ByName(manifest, state.optimizer.mean_square)};
}

// The extremes carry any NaN, and need no temporary as large as the values.
bool AllFinite(const at::Tensor& values) {
  return std::isfinite(values.min().item<double>()) && std::isfinite(values.max().item<double>());
}

class TrainingLoop {
 public:
  TrainingLoop(const Run& run, const Manifest& manifest, at::Device device, Reporter& reporter,
               StopRequest& stop)
      : run_(run),
        manifest_(manifest),
        reporter_(reporter),
        stop_(stop),
        train_(OpenDataset(run, run.data.train_path)),
        validation_(run, kProbePoints),
        learner_(run, manifest, device),
        stepper_(MakeStepper(run, *train_, learner_, reporter)) {}

  // If this throws, the weights may be half read, and the loop is of no more use.
  void Resume(const std::string& checkpoint) {
    LearnerState state = learner_.State();
    const Progress progress = ReadCheckpoint(checkpoint, run_, TensorsOf(manifest_, state));
    state.optimizer.steps = progress.optimizer_steps;
    step_ = saved_step_ = progress.step;
    learner_.Restore(StageOf(run_.recipe, step_).precision, state);
    loss_ = learner_.parameters().values().new_full({}, progress.train_loss, at::kDouble);
    training_time_ = std::chrono::duration<double>(progress.train_seconds);
    cpu_seconds_ = progress.cpu_seconds;
    reporter_.Log("resumed from the checkpoint of step " + std::to_string(step_));
  }

  Ending Train() {
    if (!run_.checkpoints.folder.empty()) {
      output_.emplace(run_, reporter_);
      stop_.Defer();
    }
    // An attempt may be lost between its rung's checkpoint and its end.
    if (run_.halt_at && step_ >= *run_.halt_at) return Ending::kHalted;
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

  static double ProcessorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

  // How far the host may run ahead of a GPU: about a second, since a stop must wait for all of it.
  static int64_t StepsInLead(int64_t steps, std::chrono::duration<double> took) {
    constexpr double kMostSteps = 1000;
    return static_cast<int64_t>(
        std::clamp(static_cast<double>(steps) / took.count(), 1.0, kMostSteps));
  }

  // Takes whatever steps of `stage` are left. Returns nothing if the run goes on.
  std::optional<Ending> FinishStage(const Stage& stage) {
    const Recipe& recipe = run_.recipe;
    Clock::time_point start = Clock::now();
    double cpu_start = ProcessorSeconds();
    int64_t waited_at = step_;
    int64_t lead = 1;
    while (step_ < stage.last_step) {
      const double lr = LearningRate(recipe, stage, ++step_);
      const StepResult result = stepper_->Take(step_, lr);
      RecordLoss(result.loss);
      const bool is_rung = std::ranges::count(run_.rungs, step_) > 0 || step_ == run_.halt_at;
      const bool report = is_rung || IsMilestone(step_, recipe.steps, kTrainPoints);
      const bool save = output_ && output_->CheckpointIsDue(step_);
      if (!report && !save && !stop_.pending() && step_ - waited_at < lead) continue;

      // Reading the loss waits for the device, so the clock sees all of the work.
      const auto loss = loss_.item<double>();
      const std::chrono::duration<double> took = Clock::now() - start;
      training_time_ += took;
      cpu_seconds_ += ProcessorSeconds() - cpu_start;
      lead = StepsInLead(step_ - std::exchange(waited_at, step_), took);
      if (report && !ReportStep(loss, lr, result.norm.item<double>())) return Ending::kDiverged;
      if (is_rung && !ReportRung()) return Ending::kDiverged;
      if (save || (output_ && step_ == run_.halt_at)) Save();
      if (step_ == run_.halt_at) return Ending::kHalted;
      if (stop_.pending()) return Stop();
      start = Clock::now();
      cpu_start = ProcessorSeconds();
    }
    training_time_ += Clock::now() - start;
    cpu_seconds_ += ProcessorSeconds() - cpu_start;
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
    const Scores probe = validation_.Probe(learner_);
    reporter_.Report(step_, probe.metrics);
    return std::isfinite(probe.loss);
  }

  // It comes before any checkpoint of its step, so that no resumed curve lacks it.
  bool ReportRung() {
    const Scores scores = validation_.AtRung(learner_);
    ReportResult(scores.metrics);
    return std::isfinite(scores.loss);
  }

  Ending Validate() {
    const std::optional<Scores> scores =
        validation_.Final(learner_, [&] { return stop_.pending(); });
    if (!scores) return Stop();
    ReportResult(scores->metrics);
    if (!std::isfinite(scores->loss)) return Ending::kDiverged;
    if (output_) {
      const at::Tensor evaluated = learner_.parameters().published().cpu();
      output_->AddWeights(ByName(manifest_, evaluated));
    }
    return Ending::kTrained;
  }

  void ReportResult(Metrics metrics) {
    const Recipe& recipe = run_.recipe;
    const double seconds = training_time_.count();
    const double tokens =
        static_cast<double>(step_) * static_cast<double>(recipe.batch) * train_->MeanLength();
    metrics.emplace_back("tokens_per_second", tokens / seconds);
    metrics.emplace_back("train_seconds", seconds);
    metrics.emplace_back("cpu_seconds", cpu_seconds_);
    reporter_.Report(step_, metrics);
  }

  Ending Stop() {
    Save();
    return Ending::kStopped;
  }

  void Save() {
    if (saved_step_ == step_) return;
    // The weights can overflow a step before any loss shows it.
    const auto loss = loss_.item<double>();
    if (!std::isfinite(loss) || !AllFinite(learner_.parameters().values())) {
      return;
    }
    const LearnerState state = learner_.State();
    output_->AddCheckpoint({.step = step_,
                            .optimizer_steps = state.optimizer.steps,
                            .train_loss = loss,
                            .train_seconds = training_time_.count(),
                            .cpu_seconds = cpu_seconds_},
                           TensorsOf(manifest_, state));
    saved_step_ = step_;
  }

  const Run& run_;
  const Manifest& manifest_;
  Reporter& reporter_;
  StopRequest& stop_;
  std::unique_ptr<Dataset> train_;
  Validation validation_;
  Learner learner_;
  std::unique_ptr<Stepper> stepper_;
  std::optional<OutputFolder> output_;
  int64_t step_ = 0;  // The last that was taken.
  int64_t saved_step_ = 0;
  at::Tensor loss_;
  std::chrono::duration<double> training_time_{0};
  double cpu_seconds_ = 0;
};

}  // namespace

Ending Train(const Run& run, Reporter& reporter, StopRequest& stop) {
  PinArithmetic();
  const at::Device device = FindDevice(run.device);
  if (run.device == "auto" && device.is_cpu()) {
    reporter.Log("the trainer has no GPU (" + WhyNoGpu() + "), so it falls back to the CPU");
  }
  const DeviceScope scope(device);
  const Manifest manifest = run.BuildManifest();
  reporter.Log("training " + run.family->name + " with " +
               std::to_string(manifest.ParameterCount()) + " parameters on " + device.str() +
               " for " + std::to_string(run.recipe.steps) + " steps, seed " +
               std::to_string(run.seed) +
               (device.is_cpu() ? ", with " + ops::fused::ChosenKernels() + " kernels" : ""));
  CheckMemory(run, manifest, device);
  std::optional<TrainingLoop> loop(std::in_place, run, manifest, device, reporter, stop);
  try {
    if (!run.checkpoints.resume_from.empty()) loop->Resume(run.checkpoints.resume_from);
  } catch (const BadInput& error) {
    if (!run.checkpoints.resume_is_optional) throw;
    reporter.Log(std::string(error.what()) + "; training from the start");
    loop.emplace(run, manifest, device, reporter, stop);
  }
  return loop->Train();
}

}  // namespace fairsweep::trainer
