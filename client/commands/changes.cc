// The commands that change a sweep after it was submitted.

#include <memory>

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/input/run_filter.h"
#include "client/render/plan.h"
#include "client/render/words.h"
#include "common/base/crypto.h"
#include "common/base/text.h"

namespace fairsweep::commands {
namespace {

struct ChangeArguments {
  std::string sweep;
  std::vector<std::string> states;
  std::vector<std::string> conditions;
  bool failed = false;
  bool replace = false;
  int seed_count = 0;
};

std::string NextStep(const Session& session, const v1::Sweep& sweep) {
  if (sweep.state() == v1::SWEEP_STATE_PAUSED) {
    return absl::StrCat("It waits for: ", session.Suggest("resume " + sweep.id()), "\n");
  }
  if (sweep.state() != v1::SWEEP_STATE_ACTIVE) return "";
  return absl::StrCat("Follow it: ", session.Suggest("watch " + sweep.id()), "\n");
}

template <typename Request>
Request ChangeOf(const std::string& sweep) {
  Request request;
  request.set_sweep(sweep);
  request.set_request_id(RandomId());
  return request;
}

// "Paused sweep 3 (shapes): 5 succeeded, 4 queued.", or that it had ended already.
std::string DescribeSwitch(const Session& session, std::string_view done, const v1::Sweep& sweep) {
  if (HasEnded(sweep)) {
    return absl::StrCat("No run of ", DescribeSweep(sweep),
                        " is queued or running: ", DescribeCounts(sweep.run_counts()), ".\n");
  }
  return absl::StrCat(done, " ", DescribeSweep(sweep), ": ", DescribeCounts(sweep.run_counts()),
                      ".\n", NextStep(session, sweep));
}

absl::Status Rerun(Session& session, const ChangeArguments& in) {
  if (!in.failed && in.states.empty() && in.conditions.empty()) {
    return absl::InvalidArgumentError("say which runs: --failed, --state S or --where AXIS=VALUE");
  }
  auto request = ChangeOf<v1::RerunRunsRequest>(in.sweep);
  ASSIGN_OR_RETURN(*request.mutable_filter(), ParseRunFilter(in.states, in.conditions));
  if (in.failed) request.mutable_filter()->add_states(v1::RUN_STATE_FAILED);
  request.set_replace(in.replace);
  RETURN_IF_ERROR(session.PrepareToTrain());
  // Someone who had forgotten to activate an environment does so, and tries again.
  ASSIGN_OR_RETURN(const v1::GetSweepResponse found, session.GetSweep(in.sweep));
  RETURN_IF_ERROR(session.LendSearchPaths(found.spec()));
  ASSIGN_OR_RETURN(const v1::RerunRunsResponse reply, session.Call(&Api::RerunRuns, request));
  std::string done =
      reply.rerun_count() == 0
          ? absl::StrCat("No ended run of ", DescribeSweep(reply.sweep()), " matches.\n")
          : absl::StrCat("Queued ", Plural(reply.rerun_count(), "run"), " of ",
                         DescribeSweep(reply.sweep()), " again.\n");
  if (reply.kept_count() > 0) {
    absl::StrAppend(&done, "The first result of ", Plural(reply.kept_count(), "run"),
                    " still counts, unless you add --replace. Both values will be in: ",
                    session.Suggest("runs " + reply.sweep().id()), "\n");
  }
  return session.Print(reply, done + NextStep(session, reply.sweep()));
}

absl::Status Extend(Session& session, const std::string& sweep, int seed_count) {
  auto request = ChangeOf<v1::ExtendSweepRequest>(sweep);
  request.set_seed_count(seed_count);
  RETURN_IF_ERROR(session.PrepareToTrain());
  ASSIGN_OR_RETURN(const v1::ExtendSweepResponse reply, session.Call(&Api::ExtendSweep, request));
  return session.Print(
      reply, absl::StrCat("Each cell of ", DescribeSweep(reply.sweep()), " has ",
                          Plural(seed_count, "seed"), ": added ",
                          DescribeWork(reply.added_run_count(), reply.reused_run_count()), ".\n",
                          NextStep(session, reply.sweep())));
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

absl::Status Delete(Session& session, const std::string& sweep) {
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

Commands ChangeCommands() {
  const auto in = std::make_shared<ChangeArguments>();
  const Parameter sweep = SweepArgument(in->sweep);
  return {
      {"rerun",
       "Queue new attempts; a run that has a result keeps it",
       "rerun shapes --failed",
       {sweep, Flag("--failed", in->failed, "The same as --state failed"), StateOption(in->states),
        WhereOption(in->conditions),
        Flag("--replace", in->replace, "Let the new results count; the report discloses it")},
       [in](Session& s) { return Rerun(s, *in); }},
      {"extend",
       "Add seeds to every cell",
       "extend shapes --seeds 8",
       {sweep, Required(Option("--seeds", "N", &in->seed_count, "The new total for each cell"))},
       [in](Session& s) { return Extend(s, in->sweep, in->seed_count); }},
      {"pause",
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
       {sweep},
       [in](Session& s) { return Delete(s, in->sweep); }}};
}

}  // namespace fairsweep::commands
