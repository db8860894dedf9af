#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <utility>

#include "common/process/process.h"
#include "fairsweep/v1/worker_service.pb.h"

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
    std::function<void(std::span<const v1::MetricPoint>)> on_points;
    std::function<void(std::string_view)> on_log_line;
  };

  explicit Trainer(std::filesystem::path program) : program_(std::move(program)) {}

  // Gives the trainer one line of JSON and relays its output until the run ends. Whatever goes
  // wrong is a FAILED ending. Returns nothing if a stop came first.
  std::optional<v1::AttemptEnding> Run(std::string_view run, const Listener& listener,
                                       const std::stop_token& stop);

 private:
  std::filesystem::path program_;
  std::optional<Process> process_;
};

}  // namespace fairsweep
