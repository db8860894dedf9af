#include "worker/daemon/trainer.h"

#include <chrono>
#include <csignal>
#include <string>

#include "absl/strings/str_cat.h"
#include "common/process/pipe.h"
#include "common/process/wait.h"
#include "worker/daemon/ending.h"
#include "worker/daemon/line_protocol.h"
#include "worker/daemon/line_splitter.h"

namespace fairsweep {
namespace {

// How soon a release or the timeout is noticed while the trainer is silent.
constexpr absl::Duration kTick = absl::Milliseconds(50);

// Returns the first ending among `lines`. What follows it can only be log text.
std::optional<v1::AttemptEnding> Relay(const std::vector<std::string>& lines,
                                       const Trainer::Listener& listener) {
  std::optional<v1::AttemptEnding> ending;
  for (const std::string& line : lines) {
    ParsedLine parsed = ending ? ParsedLine{.is_log_text = true} : ParseLine(line);
    if (const absl::Status taken = listener.on_points(parsed.points); !taken.ok()) {
      ending = Failure(std::string(taken.message()));
      continue;
    }
    if (parsed.checkpoint) listener.on_checkpoint(parsed.step, *parsed.checkpoint);
    if (parsed.weights) listener.on_weights(*parsed.weights);
    if (parsed.is_log_text) listener.on_log_line(line);
    if (parsed.ending) ending = std::move(parsed.ending);
  }
  return ending;
}

v1::AttemptEnding ExplainExit(const ExitStatus& exit, const std::stop_token& released) {
  // systemd and Slurm signal all of a job's processes at once. If the worker's own stop is a moment
  // behind, the run is not to blame. The code, not the signal, since a wrapper script passes that
  // on.
  if (exit.code == 128 + SIGTERM) SleepFor(absl::Seconds(1), released);
  if (released.stop_requested()) return MakeEnding(v1::ATTEMPT_STATE_RELEASED);
  return Failure(absl::StrCat(
      "the trainer ", exit.Describe(),
      exit.signal == SIGKILL ? ", which often means that the machine ran out of memory" : "",
      exit.signal == 0 ? " before it finished the run" : ""));
}

v1::AttemptEnding Converse(Process& process, std::string_view request,
                           const Trainer::Listener& listener, absl::Duration timeout,
                           const AttemptControl& control) {
  const auto start = std::chrono::steady_clock::now();
  LineSplitter out;
  LineSplitter err;
  bool is_signalled = false;
  while (!control.hurried().stop_requested()) {
    if (!is_signalled && control.released().stop_requested()) {
      process.Signal(SIGTERM);
      process.Signal(SIGCONT);  // A stopped trainer could not answer.
      is_signalled = true;
    }
    WriteAvailable(process.in(), request);
    // The pipes' end does not tell of the exit: a grandchild may hold them open. And the exit is
    // checked before they are read, so that a dead trainer's last words are all there.
    const bool has_output = process.out().is_open() || process.err().is_open();
    if (has_output) AwaitReadable(process.out(), process.err(), kTick);
    const std::optional<ExitStatus> exit = process.Wait(has_output ? absl::ZeroDuration() : kTick);

    std::optional<v1::AttemptEnding> ending =
        Relay(out.Split(ReadAvailable(process.out()), /*flush=*/exit.has_value()), listener);
    for (const std::string& line :
         err.Split(ReadAvailable(process.err()), /*flush=*/exit || ending)) {
      listener.on_log_line(line);
    }
    if (ending) return *std::move(ending);
    if (exit) return ExplainExit(*exit, control.released());
    if (absl::FromChrono(std::chrono::steady_clock::now() - start) >= timeout) {
      return Failure("the attempt went over the sweep's timeout of " +
                     absl::FormatDuration(timeout));
    }
  }
  return MakeEnding(v1::ATTEMPT_STATE_RELEASED);
}

}  // namespace

Command TrainerCommand(const std::filesystem::path& program) {
  return {.arguments = {program.string()},
          .environment = {{"FAIRSWEEP_TOKEN", std::nullopt}},
          .dies_with_parent = true};
}

v1::AttemptEnding Trainer::Run(std::string_view run, const Listener& listener,
                               absl::Duration timeout, const AttemptControl& control) {
  if (process_ && !process_->Wait(absl::ZeroDuration())) {
    // What it printed while idle belongs to no run.
    ReadAvailable(process_->out());
    ReadAvailable(process_->err());
  } else {
    Command command = TrainerCommand(program_);
    command.in = command.out = command.err = Stream::kPipe;
    absl::StatusOr<Process> started = Process::Start(command);
    if (!started.ok()) return Failure(std::string(started.status().message()));
    process_ = *std::move(started);
  }
  v1::AttemptEnding ending =
      Converse(*process_, absl::StrCat(run, "\n"), listener, timeout, control);
  // One that finished in spite of a SIGTERM may still be about to die of it.
  if (ending.state() != v1::ATTEMPT_STATE_SUCCEEDED || control.released().stop_requested()) {
    process_.reset();
  }
  return ending;
}

}  // namespace fairsweep
