#pragma once

#include <nlohmann/json.hpp>
#include <stop_token>

#include "absl/status/statusor.h"
#include "worker/daemon/attempt_folder.h"
#include "worker/daemon/command_surroundings.h"
#include "worker/daemon/data_cache.h"
#include "worker/daemon/keeper_messages.h"

namespace fairsweep {

// Both throw if `run` has not the shape that the planner gives it.

// Copies a command's shipped files into the attempt's folder.
absl::Status UnpackFiles(const nlohmann::ordered_json& run, const AttemptFolder& folder,
                         const DataCache& cache, const std::stop_token& stop);

// Gives the command data of its own and its run as a file, and says how to start it. `run` is
// complete, as the trainer would get it.
absl::StatusOr<KeeperRequest> SetUpCommand(nlohmann::ordered_json run, const AttemptFolder& folder,
                                           const CommandSurroundings& surroundings);

}  // namespace fairsweep
