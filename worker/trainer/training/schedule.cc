#include "worker/trainer/training/schedule.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fairsweep::trainer {
namespace {

// The share of the way from the final rate up to the peak, as `progress` goes from 0 to 1.
double Height(LrCurve curve, double progress) {
  switch (curve) {
    case LrCurve::kCosine:
      return (1 + std::cos(std::numbers::pi * progress)) / 2;
    case LrCurve::kLinear:
      return 1 - progress;
    case LrCurve::kConstant:
      break;
  }
  return 1;
}

}  // namespace

std::vector<Stage> Stages(const Recipe& recipe) {
  if (!recipe.split) return {{1, recipe.steps, recipe.precision, recipe.lr}};
  const auto [stage1_steps, stage2_lr] = *recipe.split;
  return {{1, stage1_steps, Precision::kFp32, recipe.lr},
          {stage1_steps + 1, recipe.steps, Precision::kTernary, stage2_lr}};
}

Stage StageOf(const Recipe& recipe, int64_t step) {
  const std::vector<Stage> stages = Stages(recipe);
  return *std::ranges::lower_bound(stages, step, {}, &Stage::last_step);
}

double LearningRate(const Recipe& recipe, const Stage& stage, int64_t step) {
  const auto length = static_cast<double>(stage.last_step - stage.first_step + 1);
  const auto done = static_cast<double>(step - stage.first_step);
  const double warmup = std::round(recipe.warmup * length);
  if (done < warmup) return stage.peak_lr * ((done + 1) / warmup);
  const double height = Height(recipe.lr_curve, (done - warmup) / (length - warmup));
  return stage.peak_lr * std::lerp(recipe.final_lr_ratio, 1.0, height);
}

bool IsMilestone(int64_t step, int64_t steps, int64_t count) {
  return step * count / steps != (step - 1) * count / steps;
}

}  // namespace fairsweep::trainer
