#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/process/process.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/output/line_protocol.h"
#include "worker/daemon/slots/counters.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {

// Takes what a program says during an attempt.
struct RunListener {
  // An error fails the run.
  std::function<absl::Status(std::span<const v1::MetricPoint>)> on_points;
  std::function<void(int64_t step, std::string_view name)> on_checkpoint;
  std::function<void(std::string_view name)> on_weights;
  std::function<void(std::string_view)> on_log_line;
  // As AttemptLog::LastWords.
  std::function<std::string()> last_words;
};

// What differs between the trainer and a command.
struct OutputFormat {
  std::function<ParsedLine(std::string_view)> parse;
  // For a program that exits before a line has ended the run. A reply counts as an exit with 0.
  std::function<v1::AttemptEnding(const ExitStatus&)> explain_exit;
  // If null, the program may print any amount.
  OutputMeter* meter = nullptr;
  LineSplitter::Kind out = LineSplitter::Kind::kPlain;
  LineSplitter::Kind err = LineSplitter::Kind::kPlain;
  // If it is set and gives some text, a release writes that to the process in place of SIGTERM.
  std::function<std::string()> stop_request;
  // If not null, the process's input is a socket, and this gets the line with which it ends the
  // run.
  std::string* reply = nullptr;
};

// Writes `request` to a process whose three streams are pipes, and relays its output until the run
// ends. Passing `timeout`, which may be infinite, is a FAILED ending. A release sends the process
// SIGTERM, and a hurry gives up on it as RELEASED. The caller ends the process. SIGPIPE must be
// ignored.
v1::AttemptEnding Supervise(Process& process, std::string_view request, const OutputFormat& format,
                            const RunListener& listener, absl::Duration timeout,
                            const AttemptControl& control);

// Gives a process that Supervise has left running SIGTERM and a moment to end, unless it has had
// its grace. Killing a program with work on a GPU can hang the others that share it through MPS.
void AskToStop(Process& process, const AttemptControl& control);

// Supervises one slot's trainer process. It is kept after a success or a halt, since loading
// LibTorch takes longer than many runs, and after nothing else, since its state is then unknown.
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
