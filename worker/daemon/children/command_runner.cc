#include "worker/daemon/children/command_runner.h"

#include <algorithm>
#include <csignal>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/numbers.h"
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

v1::AttemptEnding ExplainCommandExit(bool is_function, const ExitStatus& keeper,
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
  const bool has_raised = is_function && command->status.code == 1;
  return Failure(absl::StrCat(is_function ? "the function " : "the command ",
                              has_raised ? "failed" : DescribeExit(command->status),
                              words.empty() ? "" : ": ", words));
}

// Starts what a host says of itself: that it is ready, or how a run has ended.
constexpr std::string_view kHostMark =
    "\x1e"
    "fairsweep ";

struct HostReport {
  ExitStatus status;
  // None of the run's processes is left.
  bool is_clean = false;
  double cpu_seconds = 0;
};

std::optional<HostReport> ParseHostReport(std::string_view line) {
  const std::vector<std::string_view> words = absl::StrSplit(line, ' ');
  int code = 0;
  if (words.size() < 3 || !absl::SimpleAtoi(words[1], &code)) return std::nullopt;
  return HostReport{.status = code < 0 ? ExitStatus{.code = 128 - code, .signal = -code}
                                       : ExitStatus{.code = code},
                    .is_clean = words[2] == "clean",
                    .cpu_seconds = ParseReal(words.back()).value_or(0)};
}

}  // namespace

v1::AttemptEnding KeptCommand::Start(const CommandAttempt& attempt, const RunListener& listener,
                                     const AttemptControl& control) {
  if (!is_idle()) {
    Command launch = ChildCommand(attempt.keeper);
    launch.arguments.emplace_back(kKeeperFlag);
    launch.in = Stream::kSocket;
    launch.out = launch.err = Stream::kPipe;
    launch.dies_with_parent = false;  // It must live to end the command's processes.
    absl::StatusOr<Process> keeper = Process::Start(launch);
    if (!keeper.ok()) return Failure(std::string(keeper.status().message()));
    keeper_ = *std::move(keeper);
  }
  return Follow(attempt.request.ToLine(), attempt, listener, control);
}

v1::AttemptEnding KeptCommand::Follow(std::string_view request, const CommandAttempt& attempt,
                                      const RunListener& listener, const AttemptControl& control) {
  if (!keeper_) return Failure("the function's process has ended");
  ResultReader reader(attempt.resumed_at, attempt.prose);
  const auto conclude = [&](const ExitStatus& keeper, const absl::StatusOr<CommandExit>& command) {
    v1::AttemptEnding ending =
        ExplainCommandExit(attempt.request.reads_requests, keeper, command, listener, control);
    if (ending.state() != v1::ATTEMPT_STATE_SUCCEEDED) return ending;
    ParsedLine last = reader.Finish();
    if (last.ending) ending = *std::move(last.ending);
    if (command.ok()) ending.set_cpu_seconds(command->cpu_seconds);
    const absl::Status taken = listener.on_points(last.points);
    return taken.ok() ? ending : Failure(std::string(taken.message()));
  };
  bool was_stopped = false;
  bool may_stay = true;
  std::optional<CommandExit> ended;
  const auto parse = [&](std::string_view line) -> ParsedLine {
    const size_t mark =
        attempt.request.reads_requests ? line.find(kHostMark) : std::string_view::npos;
    if (mark == std::string_view::npos) return reader.Read(line);
    ParsedLine parsed = reader.Read(line.substr(0, mark));
    if (std::exchange(parsed.is_log_text, false) && mark > 0) {
      listener.on_log_line(line.substr(0, mark));
    }
    is_host_ = true;
    if (const std::optional<HostReport> report = ParseHostReport(line.substr(mark))) {
      may_stay &= report->is_clean;
      ended = CommandExit{.status = report->status,
                          .was_stopped = was_stopped || EndedByStopSignal(report->status),
                          .cpu_seconds = report->cpu_seconds};
      if (!parsed.ending) parsed.ending = v1::AttemptEnding();
    }
    return parsed;
  };
  std::string reply;
  bool has_finished_cleanly = false;
  const auto explain_exit = [&](const ExitStatus& keeper) {
    v1::AttemptEnding ending = conclude(keeper, CommandExit::FromLine(reply));
    has_finished_cleanly = ending.state() == v1::ATTEMPT_STATE_SUCCEEDED && !was_stopped &&
                           !attempt.request.reads_requests;
    return ending;
  };
  OutputMeter meter;
  const OutputFormat format = {.parse = parse,
                               .explain_exit = explain_exit,
                               .meter = &meter,
                               .out = LineSplitter::Kind::kResults,
                               .err = LineSplitter::Kind::kScreen,
                               .stop_request =
                                   [&] {
                                     was_stopped = true;
                                     may_stay = is_host_;
                                     return is_host_ ? "stop\n" : "";
                                   },
                               .reply = &reply};
  v1::AttemptEnding ending =
      Supervise(*keeper_, request, format, listener, attempt.timeout, control);
  // Only now has all of its log been read, which may hold the cause.
  if (ended && ending.state() == v1::ATTEMPT_STATE_UNSPECIFIED) ending = conclude({}, *ended);
  if (!has_finished_cleanly && (!ended || !may_stay)) {
    AskToStop(*keeper_, control);
    End();
  }
  return ending;
}

void KeptCommand::End() {
  if (!keeper_) return;
  keeper_->in().Close();
  keeper_->Signal(SIGCONT);
  keeper_->Wait(kKeeperTimeout);
  keeper_.reset();
}

}  // namespace fairsweep
