#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "absl/time/time.h"
#include "common/process/process.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/children/keeper.h"
#include "worker/daemon/children/supervision.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {

// One attempt at a user's command.
struct CommandAttempt {
  // As in CommandConfig.
  std::filesystem::path keeper;
  // As SetUpCommand gives it.
  KeeperRequest request;
  // The step of the checkpoint that it starts from.
  std::optional<int64_t> resumed_at;
  absl::Duration timeout = absl::InfiniteDuration();
};

// Runs the command under a keeper, as Supervise describes. None of its processes outlives the call.
// Once it has had SIGTERM it cannot succeed, since its exit would look the same had it stopped
// halfway.
v1::AttemptEnding RunCommand(const CommandAttempt& attempt, const RunListener& listener,
                             const AttemptControl& control);

}  // namespace fairsweep
