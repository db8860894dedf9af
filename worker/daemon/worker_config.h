#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "worker/daemon/devices.h"

namespace fairsweep {

// What a worker is, from one session to the next.
struct WorkerConfig {
  std::string name;
  std::filesystem::path trainer;
  int numerics_version = 0;
  std::vector<TrainerDevice> slots;
  // Absolute.
  std::filesystem::path cache;
  absl::Duration checkpoint_every;
  // How long an attempt that is handed back has to write and upload a checkpoint.
  absl::Duration grace;
};

}  // namespace fairsweep
