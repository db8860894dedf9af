#include "worker/daemon/trainer.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "common/process/pipe.h"
#include "worker/daemon/child_command.h"
#include "worker/daemon/ending.h"
#include "worker/daemon/exits.h"

namespace fairsweep {
namespace {

v1::AttemptEnding ExplainTrainerExit(const ExitStatus& exit, const AttemptControl& control) {
  if (IsPartOfStop(EndedByStopSignal(exit), control.released())) {
    return MakeEnding(v1::ATTEMPT_STATE_RELEASED);
  }
  return Failure(absl::StrCat("the trainer ", DescribeExit(exit),
                              exit.signal == 0 ? " before it finished the run" : ""));
}

}  // namespace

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
  const Dialect dialect = {.parse = ParseLine, .explain_exit = [&](const ExitStatus& exit) {
                             return ExplainTrainerExit(exit, control);
                           }};
  v1::AttemptEnding ending =
      Converse(*process_, absl::StrCat(run, "\n"), dialect, listener, timeout, control);
  // One that finished in spite of a SIGTERM may still be about to die of it.
  if (ending.state() != v1::ATTEMPT_STATE_SUCCEEDED || control.released().stop_requested()) {
    AskToStop(*process_, control);
    process_.reset();
  }
  return ending;
}

}  // namespace fairsweep
