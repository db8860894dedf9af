#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/process/process.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/attempt_control.h"

namespace fairsweep {

// The command for a trainer, with no arguments yet, and an environment that lacks the token.
Command TrainerCommand(const std::filesystem::path& program);

// Supervises one slot's trainer process. It is kept after a success, since loading LibTorch takes
// longer than many runs, and after nothing else, since its state is then unknown.
//
// Not thread-safe. SIGPIPE must be ignored.
class Trainer {
 public:
  struct Listener {
    // An error fails the run.
    std::function<absl::Status(std::span<const v1::MetricPoint>)> on_points;
    std::function<void(int64_t step, std::string_view name)> on_checkpoint;
    std::function<void(std::string_view name)> on_weights;
    std::function<void(std::string_view)> on_log_line;
  };

  explicit Trainer(std::filesystem::path program) : program_(std::move(program)) {}

  // Gives the trainer one line of JSON and relays its output until the run ends. Whatever goes
  // wrong is a FAILED ending, and so is passing `timeout`, which may be infinite. A release sends
  // the trainer SIGTERM, and a hurry kills it; unless the run ends first, it is then RELEASED.
  v1::AttemptEnding Run(std::string_view run, const Listener& listener, absl::Duration timeout,
                        const AttemptControl& control);

 private:
  std::filesystem::path program_;
  std::optional<Process> process_;
};

}  // namespace fairsweep
