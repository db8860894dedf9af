#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "worker/trainer/checkpoints/checkpoint.h"
#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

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
