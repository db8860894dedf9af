#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "common/rpc/shared_folder.h"
#include "common/surroundings/private_copy.h"
#include "worker/daemon/slots/devices.h"

namespace fairsweep {

// How a worker runs users' commands.
struct CommandConfig {
  // A program that calls RunKeeper when given kKeeperFlag.
  std::filesystem::path keeper;
};

// What a worker is, from one session to the next.
struct WorkerConfig {
  std::string name;
  // Empty if it has none.
  std::filesystem::path trainer;
  int numerics_version = 0;
  std::vector<TrainerDevice> slots;
  // Absolute.
  std::filesystem::path cache;
  // How many bytes of data that no run uses it keeps there.
  int64_t cache_limit = int64_t{10} << 30;
  LocalHome home;
  absl::Duration checkpoint_every;
  // How long an attempt that is handed back has to write and upload a checkpoint.
  absl::Duration grace;
  // How long it may hold no attempt before it stops.
  absl::Duration idle_limit = absl::InfiniteDuration();
  std::optional<SharedFolder> shared;
  // Nothing if it does not allow them.
  std::optional<CommandConfig> commands;
};

}  // namespace fairsweep
