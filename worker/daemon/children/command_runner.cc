#include "worker/daemon/children/command_runner.h"

#include <algorithm>
#include <csignal>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/text.h"
#include "worker/daemon/children/child.h"
#include "worker/daemon/children/keeper.h"
#include "worker/daemon/output/result_reader.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {
namespace {

// Longer than a keeper spends on killing.
constexpr absl::Duration kKeeperTimeout = absl::Seconds(10);

std::string DescribeStrays(const std::vector<std::string>& names) {
  constexpr size_t kMostNamed = 5;
  std::vector<std::string> shown;
  for (size_t i = 0; i < std::min(names.size(), kMostNamed); ++i) shown.push_back(Quote(names[i]));
  if (names.size() > kMostNamed) shown.push_back(absl::StrCat(names.size() - kMostNamed, " more"));
  return absl::StrCat(
      "the command left children behind, which were killed ", absl::FormatDuration(kLinger),
      " after it exited: ", absl::StrJoin(shown, ", "), "; it must end them or wait for them");
}

v1::AttemptEnding ExplainCommandExit(const ExitStatus& keeper,
                                     const absl::StatusOr<CommandExit>& command,
                                     const RunListener& listener, const AttemptControl& control) {
  const bool was_stopped = command.ok() ? command->was_stopped : EndedByStopSignal(keeper);
  const bool is_success =
      command.ok() && command->start_error.empty() && command->status.ok() && !was_stopped;
  if (is_success && command->strays.empty()) return MakeEnding(v1::ATTEMPT_STATE_SUCCEEDED);
  if (IsPartOfStop(was_stopped, control.released())) {
    return MakeEnding(v1::ATTEMPT_STATE_RELEASED);
  }
  if (!command.ok()) {
    return Failure("the process that watched over the command " + DescribeExit(keeper));
  }
  if (!command->start_error.empty()) return Failure(command->start_error);
  if (is_success) return Failure(DescribeStrays(command->strays));
  if (command->status.ok()) {
    return Failure("the command was stopped by a signal that was not the worker's");
  }
  const std::string words = command->status.signal == 0 ? listener.last_words() : "";
  return Failure(absl::StrCat("the command ", DescribeExit(command->status),
                              words.empty() ? "" : ": ", words));
}

}  // namespace

v1::AttemptEnding RunCommand(const CommandAttempt& attempt, const RunListener& listener,
                             const AttemptControl& control) {
  Command launch = ChildCommand(attempt.keeper);
  launch.arguments.emplace_back(kKeeperFlag);
  launch.in = launch.out = launch.err = Stream::kPipe;
  launch.dies_with_parent = false;  // It must live to end the command's processes.
  absl::StatusOr<Process> keeper = Process::Start(launch);
  if (!keeper.ok()) return Failure(std::string(keeper.status().message()));

  ResultReader reader(attempt.resumed_at);
  OutputMeter meter;
  const auto explain_exit = [&](const ExitStatus& exit) {
    v1::AttemptEnding ending =
        ExplainCommandExit(exit, CommandExit::Load(attempt.request.exit_file), listener, control);
    if (ending.state() != v1::ATTEMPT_STATE_SUCCEEDED) return ending;
    const ParsedLine last = reader.Finish();
    const absl::Status taken = listener.on_points(last.points);
    return taken.ok() ? last.ending.value_or(ending) : Failure(std::string(taken.message()));
  };
  const OutputFormat format = {.parse = [&](std::string_view line) { return reader.Read(line); },
                               .explain_exit = explain_exit,
                               .meter = &meter,
                               .out = LineSplitter::Kind::kResults,
                               .err = LineSplitter::Kind::kScreen};
  v1::AttemptEnding ending =
      Supervise(*keeper, attempt.request.ToLine(), format, listener, attempt.timeout, control);
  AskToStop(*keeper, control);
  keeper->in().Close();
  keeper->Signal(SIGCONT);
  keeper->Wait(kKeeperTimeout);
  return ending;
}

}  // namespace fairsweep
