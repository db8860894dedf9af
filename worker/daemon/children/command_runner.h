#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "absl/time/time.h"
#include "common/process/process.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/children/keeper.h"
#include "worker/daemon/children/supervision.h"
#include "worker/daemon/output/prose_scanner.h"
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
  ProseScanner prose;
};

// Users' commands under a keeper, which stays after a success. None of their processes outlives
// this object.
class KeptCommand {
 public:
  KeptCommand() = default;
  KeptCommand(const KeptCommand&) = delete;
  KeptCommand& operator=(const KeptCommand&) = delete;
  ~KeptCommand() { End(); }

  // Starts the command and follows it, as Supervise describes. Once it has had SIGTERM it cannot
  // succeed, since its exit would look the same had it stopped halfway.
  v1::AttemptEnding Start(const CommandAttempt& attempt, const RunListener& listener,
                          const AttemptControl& control);

  // Whether it awaits another command, or is a function's host, as function_hosts.h describes, that
  // awaits another attempt.
  bool is_idle() const { return keeper_ && !keeper_->Wait(absl::ZeroDuration()); }
  // Gives such a host the line that describes one.
  v1::AttemptEnding Follow(std::string_view request, const CommandAttempt& attempt,
                           const RunListener& listener, const AttemptControl& control);

 private:
  void End();

  std::optional<Process> keeper_;
  bool is_host_ = false;
};

}  // namespace fairsweep
