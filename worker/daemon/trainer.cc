#include "worker/daemon/trainer.h"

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

// How soon a stop is noticed while the trainer is silent.
constexpr absl::Duration kTick = absl::Milliseconds(50);

// Returns the first ending among `lines`. What follows it can only be log text.
std::optional<v1::AttemptEnding> Relay(const std::vector<std::string>& lines,
                                       const Trainer::Listener& listener) {
  std::optional<v1::AttemptEnding> ending;
  for (const std::string& line : lines) {
    ParsedLine parsed = ending ? ParsedLine{.is_log_text = true} : ParseLine(line);
    if (!parsed.points.empty()) listener.on_points(parsed.points);
    if (parsed.is_log_text) listener.on_log_line(line);
    if (parsed.ending) ending = std::move(parsed.ending);
  }
  return ending;
}

std::optional<v1::AttemptEnding> ExplainExit(const ExitStatus& exit, const std::stop_token& stop) {
  // systemd and Slurm signal all of a job's processes at once. If the worker's own stop is a moment
  // behind, the run is not to blame.
  if (exit.signal == SIGTERM && !SleepFor(absl::Seconds(1), stop)) return std::nullopt;
  return Failure(absl::StrCat(
      "the trainer ", exit.Describe(),
      exit.signal == SIGKILL ? ", which often means that the machine ran out of memory" : "",
      exit.signal == 0 ? " before it finished the run" : ""));
}

std::optional<v1::AttemptEnding> Converse(Process& process, std::string_view request,
                                          const Trainer::Listener& listener,
                                          const std::stop_token& stop) {
  LineSplitter out;
  LineSplitter err;
  while (!stop.stop_requested()) {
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
    if (ending) return ending;
    if (exit) return ExplainExit(*exit, stop);
  }
  return std::nullopt;
}

}  // namespace

Command TrainerCommand(const std::filesystem::path& program) {
  return {.arguments = {program.string()}, .environment = {{"FAIRSWEEP_TOKEN", std::nullopt}}};
}

std::optional<v1::AttemptEnding> Trainer::Run(std::string_view run, const Listener& listener,
                                              const std::stop_token& stop) {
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
  std::optional<v1::AttemptEnding> ending =
      Converse(*process_, absl::StrCat(run, "\n"), listener, stop);
  if (!ending || ending->state() != v1::ATTEMPT_STATE_SUCCEEDED) process_.reset();
  return ending;
}

}  // namespace fairsweep
