#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "worker/trainer/checkpoints/safetensors.h"
#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

// The files of a checkpoint, as docs/internals/trainer.md describes them. Every later release must
// read what this one writes: add keys freely, and for any other change raise kCheckpointFormat and
// keep reading the earlier formats.

inline constexpr int64_t kCheckpointFormat = 1;

// The step also fixes the place in the schedule and, with the run's seed, in the random streams.
struct Progress {
  int64_t step = 0;             // The last that was taken.
  int64_t optimizer_steps = 0;  // Since the optimizer last restarted.
  double train_loss = 0;
  double train_seconds = 0;
  double cpu_seconds = 0;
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

// The folder for a run's checkpoints and final weights: when they are due, what they are called,
// and the lines that announce them. The run and the reporter must outlive it.
class OutputFolder {
 public:
  // Throws BadInput unless the run's folder exists, so as not to learn that after hours.
  OutputFolder(const Run& run, Reporter& reporter);

  // After `step`. The last of stage one always has one, from which other runs can start too.
  bool CheckpointIsDue(int64_t step) const;

  // These throw std::system_error, and then leave the folder as it was.
  void AddCheckpoint(const Progress& progress, const TrainingTensors& tensors);
  void AddWeights(const TensorViews& weights);

 private:
  using Clock = std::chrono::steady_clock;

  const Run& run_;
  Reporter& reporter_;
  std::filesystem::path folder_;
  std::filesystem::path previous_;
  Clock::time_point last_written_ = Clock::now();
};

}  // namespace fairsweep::trainer
