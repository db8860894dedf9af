// What precision and learning rate each step trains with. Steps count from 1.
#pragma once

#include <cstdint>
#include <vector>

#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

// Steps that share a precision, a learning-rate curve with its warm-up, and optimizer moments.
struct Stage {
  int64_t first_step = 1;
  int64_t last_step = 1;
  Precision precision = Precision::kFp32;
  double peak_lr = 0;
};

// One stage, or two for a split schedule.
std::vector<Stage> Stages(const Recipe& recipe);
Stage StageOf(const Recipe& recipe, int64_t step);

// `step` lies within `stage`.
double LearningRate(const Recipe& recipe, const Stage& stage, int64_t step);

// Picks min(count, steps) evenly spaced steps, the last among them. The picks for a count include
// those for its divisors.
bool IsMilestone(int64_t step, int64_t steps, int64_t count);

}  // namespace fairsweep::trainer
