#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/process/process.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/attempt_control.h"
#include "worker/daemon/line_protocol.h"
#include "worker/daemon/line_splitter.h"
#include "worker/daemon/output_meter.h"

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
struct Dialect {
  std::function<ParsedLine(std::string_view)> parse;
  // For a program that exits before a line has ended the run.
  std::function<v1::AttemptEnding(const ExitStatus&)> explain_exit;
  // If null, the program may print any amount.
  OutputMeter* meter = nullptr;
  LineSplitter::Kind out = LineSplitter::Kind::kPlain;
  LineSplitter::Kind err = LineSplitter::Kind::kPlain;
};

// Writes `request` to a process whose three streams are pipes, and relays its output until the run
// ends. Passing `timeout`, which may be infinite, is a FAILED ending. A release sends the process
// SIGTERM, and a hurry gives up on it as RELEASED. The caller ends the process. SIGPIPE must be
// ignored.
v1::AttemptEnding Converse(Process& process, std::string_view request, const Dialect& dialect,
                           const RunListener& listener, absl::Duration timeout,
                           const AttemptControl& control);

// Gives a process that Converse has left running SIGTERM and a moment to end, unless it has had its
// grace. Killing a program with work on a GPU can hang the others that share it through MPS.
void AskToStop(Process& process, const AttemptControl& control);

}  // namespace fairsweep
