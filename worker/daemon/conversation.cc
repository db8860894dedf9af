#include "worker/daemon/conversation.h"

#include <chrono>
#include <csignal>
#include <optional>
#include <utility>
#include <vector>

#include "common/process/pipe.h"
#include "common/process/wait.h"
#include "worker/daemon/ending.h"

namespace fairsweep {
namespace {

// How soon a release or the timeout is noticed while the program is silent.
constexpr absl::Duration kTick = absl::Milliseconds(50);

// Returns the first ending among `lines`. What follows it can only be log text.
std::optional<v1::AttemptEnding> Relay(const std::vector<std::string>& lines,
                                       const Dialect& dialect, const RunListener& listener) {
  std::optional<v1::AttemptEnding> ending;
  for (const std::string& line : lines) {
    ParsedLine parsed = ending ? ParsedLine{.is_log_text = true} : dialect.parse(line);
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

}  // namespace

v1::AttemptEnding Converse(Process& process, std::string_view request, const Dialect& dialect,
                           const RunListener& listener, absl::Duration timeout,
                           const AttemptControl& control) {
  const auto start = std::chrono::steady_clock::now();
  LineSplitter out(dialect.out);
  LineSplitter err(dialect.err);
  bool is_signalled = false;
  while (!control.hurried().stop_requested()) {
    if (!is_signalled && control.released().stop_requested()) {
      process.Signal(SIGTERM);
      process.Signal(SIGCONT);  // A stopped program could not answer.
      is_signalled = true;
    }
    WriteAvailable(process.in(), request);
    // The pipes' end does not tell of the exit: a grandchild may hold them open. And the exit is
    // checked before they are read, so that a dead program's last words are all there.
    const bool has_output = process.out().is_open() || process.err().is_open();
    if (has_output) AwaitReadable(process.out(), process.err(), kTick);
    const std::optional<ExitStatus> exit = process.Wait(has_output ? absl::ZeroDuration() : kTick);

    const std::string said = ReadAvailable(process.out());
    const std::vector<std::string> lines = out.Split(said, /*flush=*/exit.has_value());
    std::optional<v1::AttemptEnding> ending = Relay(lines, dialect, listener);
    const std::string logged = ReadAvailable(process.err());
    const std::vector<std::string> log = err.Split(logged, /*flush=*/exit || ending);
    for (const std::string& line : log) listener.on_log_line(line);
    if (ending) return *std::move(ending);
    if (exit) return dialect.explain_exit(*exit);

    const absl::Duration elapsed = absl::FromChrono(std::chrono::steady_clock::now() - start);
    absl::Status within_limits;
    if (dialect.meter != nullptr) {
      within_limits =
          dialect.meter->Spend(said.size() + logged.size(), lines.size() + log.size(), elapsed);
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

}  // namespace fairsweep
