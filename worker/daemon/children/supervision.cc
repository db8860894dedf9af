#include "worker/daemon/children/supervision.h"

#include <chrono>
#include <csignal>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/process/descriptor.h"
#include "common/process/wait.h"
#include "worker/daemon/children/child.h"

namespace fairsweep {
namespace {

// How soon a release or the timeout is noticed while the program is silent.
constexpr absl::Duration kTick = absl::Milliseconds(50);

// Returns the first ending among `lines`. What follows it can only be log text.
std::optional<v1::AttemptEnding> Relay(const std::vector<std::string>& lines,
                                       const OutputFormat& format, const RunListener& listener) {
  std::optional<v1::AttemptEnding> ending;
  for (const std::string& line : lines) {
    ParsedLine parsed = ending ? ParsedLine{.is_log_text = true} : format.parse(line);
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

v1::AttemptEnding ExplainTrainerExit(const ExitStatus& exit, const AttemptControl& control) {
  if (IsPartOfStop(EndedByStopSignal(exit), control.released())) {
    return MakeEnding(v1::ATTEMPT_STATE_RELEASED);
  }
  return Failure(absl::StrCat("the trainer ", DescribeExit(exit),
                              exit.signal == 0 ? " before it finished the run" : ""));
}

}  // namespace

v1::AttemptEnding Supervise(Process& process, std::string_view request, const OutputFormat& format,
                            const RunListener& listener, absl::Duration timeout,
                            const AttemptControl& control) {
  const auto start = std::chrono::steady_clock::now();
  LineSplitter out(format.out);
  LineSplitter err(format.err);
  bool is_signalled = false;
  std::string longer_request;
  while (!control.hurried().stop_requested()) {
    if (!is_signalled && control.released().stop_requested()) {
      if (const std::string stop = format.stop_request ? format.stop_request() : ""; stop.empty()) {
        process.Signal(SIGTERM);
      } else {
        request = longer_request = absl::StrCat(request, stop);
      }
      process.Signal(SIGCONT);  // A stopped program could not answer.
      is_signalled = true;
    }
    WriteAvailable(process.in(), request);
    // The pipes' end does not tell of the exit: a grandchild may hold them open. And the exit is
    // checked before they are read, so that a dead program's last words are all there.
    const bool has_output = process.out().is_open() || process.err().is_open();
    const Descriptor none;
    if (has_output) {
      AwaitReadable(process.out(), process.err(), kTick,
                    format.reply != nullptr ? process.in() : none);
    }
    std::optional<ExitStatus> exit = process.Wait(has_output ? absl::ZeroDuration() : kTick);
    if (format.reply != nullptr &&
        format.reply->append(ReadAvailable(process.in())).ends_with('\n')) {
      exit = ExitStatus();
    }

    const std::string said = ReadAvailable(process.out());
    const std::vector<std::string> lines = out.Split(said, /*flush=*/exit.has_value());
    std::optional<v1::AttemptEnding> ending = Relay(lines, format, listener);
    const std::string logged = ReadAvailable(process.err());
    const std::vector<std::string> log = err.Split(logged, /*flush=*/exit || ending);
    for (const std::string& line : log) listener.on_log_line(line);
    if (ending) return *std::move(ending);
    if (exit) return format.explain_exit(*exit);

    const absl::Duration elapsed = absl::FromChrono(std::chrono::steady_clock::now() - start);
    absl::Status within_limits;
    if (format.meter != nullptr) {
      within_limits =
          format.meter->Spend(said.size() + logged.size(), lines.size() + log.size(), elapsed);
    }
    if (elapsed >= timeout) {
      within_limits.Update(absl::DeadlineExceededError(
          "the attempt went over the sweep's timeout of " + absl::FormatDuration(timeout)));
    }
    if (!within_limits.ok()) {
      for (LineSplitter* stream : {&out, &err}) {
        for (const std::string& line : stream->Split("", /*flush=*/true)) {
          listener.on_log_line(line);
        }
      }
      v1::AttemptEnding failure = Failure(std::string(within_limits.message()));
      failure.set_timed_out(elapsed >= timeout);
      return failure;
    }
  }
  return MakeEnding(v1::ATTEMPT_STATE_RELEASED);
}

void AskToStop(Process& process, const AttemptControl& control) {
  constexpr absl::Duration kMoment = absl::Seconds(2);
  if (control.hurried().stop_requested() && !control.cancelled().stop_requested()) return;
  process.Signal(SIGTERM);
  process.Signal(SIGCONT);
  const auto has_ended = [&] {
    ReadAvailable(process.out());  // So that it cannot be stuck on a full pipe.
    ReadAvailable(process.err());
    return process.Wait(absl::ZeroDuration()).has_value();
  };
  PollUntil(has_ended, kMoment);
}

v1::AttemptEnding Trainer::Run(std::string_view run, const RunListener& listener,
                               absl::Duration timeout, const AttemptControl& control) {
  if (process_ && !process_->Wait(absl::ZeroDuration())) {
    // What it printed while idle belongs to no run.
    ReadAvailable(process_->out());
    ReadAvailable(process_->err());
  } else {
    Command command = ChildCommand(program_);
    command.in = command.out = command.err = Stream::kPipe;
    absl::StatusOr<Process> started = Process::Start(command);
    if (!started.ok()) return Failure(std::string(started.status().message()));
    process_ = *std::move(started);
  }
  const OutputFormat format = {.parse = ParseLine, .explain_exit = [&](const ExitStatus& exit) {
                                 return ExplainTrainerExit(exit, control);
                               }};
  v1::AttemptEnding ending =
      Supervise(*process_, absl::StrCat(run, "\n"), format, listener, timeout, control);
  const bool is_sound =
      ending.state() == v1::ATTEMPT_STATE_SUCCEEDED || ending.state() == v1::ATTEMPT_STATE_HALTED;
  // One that finished in spite of a SIGTERM may still be about to die of it.
  if (!is_sound || control.released().stop_requested()) {
    AskToStop(*process_, control);
    process_.reset();
  }
  return ending;
}

bool EndedByStopSignal(const ExitStatus& exit) {
  return exit.code == 128 + SIGTERM || exit.code == 128 + SIGINT;
}

bool IsPartOfStop(bool met_stop_signal, const std::stop_token& stop) {
  if (met_stop_signal) SleepFor(kStopSignalLag, stop);
  return stop.stop_requested();
}

std::string DescribeExit(const ExitStatus& exit) {
  if (exit.signal != SIGKILL) return exit.Describe();
  return exit.Describe() + ", which often means that the machine ran out of memory";
}

}  // namespace fairsweep
