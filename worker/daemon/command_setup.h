#pragma once

#include <nlohmann/json.hpp>
#include <stop_token>

#include "absl/status/statusor.h"
#include "common/process/process.h"
#include "worker/daemon/attempt_folder.h"
#include "worker/daemon/data_cache.h"
#include "worker/daemon/worker_config.h"

namespace fairsweep {

// Fills the attempt's folder for a user's command, and says how to start it. `run` is complete, as
// the trainer would get it.
absl::StatusOr<Command> SetUpCommand(nlohmann::ordered_json run, const AttemptFolder& folder,
                                     const DataCache& cache, const CommandConfig& config,
                                     const std::stop_token& stop);

}  // namespace fairsweep
