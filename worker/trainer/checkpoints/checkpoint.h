// The files of a checkpoint, as docs/trainer.md describes them. Every later release must read what
// this one writes: add keys freely, and for any other change raise kCheckpointFormat and keep
// reading the earlier formats.
#pragma once

#include <cstdint>
#include <filesystem>

#include "worker/trainer/checkpoints/safetensors.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

inline constexpr int64_t kCheckpointFormat = 1;

// The step also fixes the place in the schedule and, with the run's seed, in the random streams.
struct Progress {
  int64_t step = 0;             // The last that was taken.
  int64_t optimizer_steps = 0;  // Since the optimizer last restarted.
  double train_loss = 0;
  double train_seconds = 0;
};

// Each by parameter name.
struct TrainingTensors {
  TensorViews weights;  // As the optimizer moves them, so never quantized.
  TensorViews mean;
  TensorViews mean_square;
};

// Makes `folder`, whole or not at all. Throws std::system_error.
void WriteCheckpoint(const std::filesystem::path& folder, const Run& run, const Progress& progress,
                     const TrainingTensors& tensors);

// Fills in `tensors`. Throws BadInput for a checkpoint that is missing, damaged, of another run or
// of a newer format. One from stage one serves every `stage2_lr`.
Progress ReadCheckpoint(const std::filesystem::path& folder, const Run& run,
                        const TrainingTensors& tensors);

}  // namespace fairsweep::trainer
