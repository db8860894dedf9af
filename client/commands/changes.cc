// The commands that hold a sweep back, or end it.

#include <algorithm>
#include <iostream>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/base/text.h"

namespace fairsweep::commands {
namespace {

struct ChangeArguments {
  std::string sweep;
  bool yes = false;
};

// "Paused sweep 3 (shapes): 5 succeeded, 4 queued.", or that it had ended already.
std::string DescribeSwitch(const Session& session, std::string_view done, const v1::Sweep& sweep) {
  if (HasEnded(sweep)) {
    return absl::StrCat("No run of ", DescribeSweep(sweep),
                        " is queued or running: ", DescribeCounts(sweep.run_counts()), ".\n");
  }
  return absl::StrCat(done, " ", DescribeSweep(sweep), ": ", DescribeCounts(sweep.run_counts()),
                      ".\n", NextStep(session, sweep));
}

absl::Status Pause(Session& session, const std::string& sweep) {
  ASSIGN_OR_RETURN(const v1::PauseSweepResponse reply,
                   session.Call(&Api::PauseSweep, ChangeOf<v1::PauseSweepRequest>(sweep)));
  std::string text = DescribeSwitch(session, "Paused", reply.sweep());
  if (HasEnded(reply.sweep())) {
    absl::StrAppend(&text, "It stays paused, so runs that rerun or extend add will wait for: ",
                    session.Suggest("resume " + reply.sweep().id()), "\n");
  }
  return session.Print(reply, text);
}

absl::Status Resume(Session& session, const std::string& sweep) {
  RETURN_IF_ERROR(session.PrepareToTrain());
  ASSIGN_OR_RETURN(const v1::ResumeSweepResponse reply,
                   session.Call(&Api::ResumeSweep, ChangeOf<v1::ResumeSweepRequest>(sweep)));
  return session.Print(reply, DescribeSwitch(session, "Resumed", reply.sweep()));
}

absl::Status Cancel(Session& session, const std::string& sweep) {
  const auto request = ChangeOf<v1::CancelSweepRequest>(sweep);
  ASSIGN_OR_RETURN(const v1::CancelSweepResponse reply, session.Call(&Api::CancelSweep, request));
  std::string text = absl::StrCat("Cancelled ", Plural(reply.cancelled_run_count(), "run"), " of ",
                                  DescribeSweep(reply.sweep()), ".\n");
  if (reply.sweep().run_counts().cancelled() > 0) {
    absl::StrAppend(
        &text, "To take it up again: ",
        session.Suggest(absl::StrCat("rerun ", reply.sweep().id(), " --state cancelled")), "\n");
  }
  return session.Print(reply, text);
}

// Returns the id of the sweep that the user has agreed to delete.
absl::StatusOr<std::string> Confirm(Session& session, const std::string& reference) {
  ASSIGN_OR_RETURN(const v1::GetSweepResponse found, session.GetSweep(reference));
  ASSIGN_OR_RETURN(const v1::ListSweepsResponse all,
                   session.CallForAllPages(&Api::ListSweeps, v1::ListSweepsRequest()));
  // The server refuses such a name, and lists the ids.
  if (std::ranges::count(all.sweeps(), reference, &v1::Sweep::name) > 1) return reference;
  RETURN_IF_ERROR(WriteTo(STDERR_FILENO,
                          absl::StrCat("Delete ", DescribeSweep(found.sweep()), " for good (",
                                       DescribeCounts(found.sweep().run_counts()), ")? [y/N] ")));
  std::string answer;
  std::getline(std::cin, answer);
  answer = absl::AsciiStrToLower(absl::StripAsciiWhitespace(answer));
  if (answer != "y" && answer != "yes") return absl::AbortedError("nothing was deleted");
  return found.sweep().id();
}

absl::Status Delete(Session& session, std::string sweep, bool yes) {
  if (!yes && isatty(STDIN_FILENO) == 1) {
    ASSIGN_OR_RETURN(sweep, Confirm(session, sweep));
  }
  ASSIGN_OR_RETURN(const v1::DeleteSweepResponse reply,
                   session.Call(&Api::DeleteSweep, ChangeOf<v1::DeleteSweepRequest>(sweep)));
  std::string text = absl::StrCat("Deleted ", DescribeSweep(reply.sweep()), " and ",
                                  Plural(reply.deleted_run_count(), "run"), ".\n");
  if (const int kept = reply.sweep().run_counts().total() - reply.deleted_run_count(); kept > 0) {
    absl::StrAppend(&text, "Kept ", Plural(kept, "run"), " that other sweeps share.\n");
  }
  return session.Print(reply, text);
}

}  // namespace

std::string NextStep(const Session& session, const v1::Sweep& sweep) {
  if (sweep.state() == v1::SWEEP_STATE_PAUSED) {
    return absl::StrCat("It waits for: ", session.Suggest("resume " + sweep.id()), "\n");
  }
  if (sweep.state() != v1::SWEEP_STATE_ACTIVE) return "";
  return absl::StrCat("Follow it: ", session.Suggest("watch " + sweep.id()), "\n");
}

Commands ChangeCommands() {
  const auto in = std::make_shared<ChangeArguments>();
  const Parameter sweep = SweepArgument(in->sweep);
  return {{"pause",
           "Hold a sweep back; its running runs stop at a checkpoint",
           "pause shapes",
           {sweep},
           [in](Session& s) { return Pause(s, in->sweep); }},
          {"resume",
           "Let a paused sweep go on",
           "resume shapes",
           {sweep},
           [in](Session& s) { return Resume(s, in->sweep); }},
          {"cancel",
           "Withdraw a sweep's queued and running runs",
           "cancel shapes",
           {sweep},
           [in](Session& s) { return Cancel(s, in->sweep); }},
          {"delete",
           "Remove a sweep for good, with the runs that no other shares",
           "delete shapes",
           {sweep, Flag("--yes", in->yes, "Do not ask")},
           [in](Session& s) { return Delete(s, in->sweep, in->yes); }}};
}

}  // namespace fairsweep::commands
