#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/time/time.h"
#include "common/process/process.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/attempt_control.h"
#include "worker/daemon/conversation.h"

namespace fairsweep {

// Supervises one slot's trainer process. It is kept after a success, since loading LibTorch takes
// longer than many runs, and after nothing else, since its state is then unknown.
//
// Not thread-safe. SIGPIPE must be ignored.
class Trainer {
 public:
  explicit Trainer(std::filesystem::path program) : program_(std::move(program)) {}

  // Gives the trainer one line of JSON and relays its output until the run ends. Whatever goes
  // wrong is a FAILED ending, and so is passing `timeout`, which may be infinite. A release sends
  // the trainer SIGTERM, and a hurry kills it; unless the run ends first, it is then RELEASED.
  v1::AttemptEnding Run(std::string_view run, const RunListener& listener, absl::Duration timeout,
                        const AttemptControl& control);

 private:
  std::filesystem::path program_;
  std::optional<Process> process_;
};

}  // namespace fairsweep
