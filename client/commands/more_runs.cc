// The commands that queue more runs of a sweep, which must be of the same code as those it has.
#include <algorithm>
#include <memory>

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/commands/follow.h"
#include "client/commands/submitter.h"
#include "client/input/run_filter.h"
#include "client/render/plan.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "common/surroundings/parts.h"

namespace fairsweep::commands {
namespace {

struct RerunArguments {
  std::string sweep;
  std::vector<std::string> states;
  std::vector<std::string> conditions;
  bool failed = false;
  bool replace = false;
  bool fresh = false;
  bool as_submitted = false;
  // Whether the variables of this process may become the sweep's.
  bool is_at_submitters_shell = true;
};

// What the sweep has a copy of, and its user has edited since.
std::vector<std::string> EditsSince(const Session& session, const v1::GetSweepResponse& sweep,
                                    const v1::LocalSurroundings& kept) {
  std::vector<std::string> edits = ChangedFiles(sweep.spec());
  if (const auto today = KeptSurroundings(session, sweep, /*todays_modules=*/true); today.ok()) {
    std::ranges::move(DescribeChanges(kept.surroundings(), today->surroundings()),
                      std::back_inserter(edits));
  }
  return edits;
}

std::string DescribeEdits(const Session& session, const v1::GetSweepResponse& sweep,
                          const std::vector<std::string>& edits) {
  return absl::StrCat(
      DescribeSweep(sweep.sweep()),
      " keeps its own copy, and this has changed since it was submitted: ", JoinChanges(edits),
      ".\nTo train the new code: ", SuggestResubmitting(session, sweep.spec()));
}

// A failure may be of the sweep file's making, such as a module that `files` leaves out.
void NoteEditedSweepFile(const Session& session, const v1::GetSweepResponse& sweep) {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(sweep.spec().file(), error);
  if (error ||
      absl::FromChrono(std::chrono::time_point_cast<std::chrono::microseconds>(
          std::chrono::file_clock::to_sys(written))) < FromProto(sweep.sweep().create_time())) {
    return;
  }
  Note(absl::StrCat(
      "note: the sweep file has changed since, which has no effect here; to apply that: ",
      SuggestResubmitting(session, sweep.spec())));
}

// For someone who had forgotten to activate an environment, or has mended a module. The server
// refuses if the sweep has results that would then be unlike the new ones.
absl::StatusOr<v1::RerunRunsResponse> RerunAsNow(Session& session,
                                                 const v1::GetSweepResponse& sweep,
                                                 const v1::LocalSurroundings& kept,
                                                 v1::RerunRunsRequest request) {
  ASSIGN_OR_RETURN(*request.mutable_local(),
                   PresentSurroundings(session, sweep.spec(), /*keep=*/true));
  absl::StatusOr<v1::RerunRunsResponse> reply = session.Call(&Api::RerunRuns, request);
  ASSIGN_OR_RETURN(const v1::GetSweepResponse after, session.GetSweep(sweep.sweep().id()));
  const bool has_changed = after.local_key() == request.local().key();
  // An attempt that has begun may need the old one, which the server removes later.
  if (!has_changed || Outstanding(sweep.sweep().run_counts()) == 0) {
    RemovePrivateCopy(has_changed ? sweep.local_key() : request.local().key());
  }
  const auto changes = DescribeChanges(kept.surroundings(), request.local().surroundings());
  if (has_changed && !changes.empty()) {
    Note("note: no result depends on it yet, so the sweep takes what has changed here: " +
         JoinChanges(changes));
  }
  return reply;
}

absl::StatusOr<v1::RerunRunsResponse> RequestRerun(Session& session, const RerunArguments& in,
                                                   v1::RerunRunsRequest request) {
  ASSIGN_OR_RETURN(const v1::GetSweepResponse sweep, session.GetSweep(in.sweep));
  request.set_sweep(sweep.sweep().id());
  const bool hopes_for_mend =
      !in.as_submitted && sweep.sweep().run_counts().failed() > 0 &&
      std::ranges::count(request.filter().states(), v1::RUN_STATE_FAILED) > 0;
  const absl::StatusOr<v1::LocalSurroundings> kept = KeptSurroundings(session, sweep);
  *request.mutable_local() = kept.value_or(v1::LocalSurroundings());
  if (hopes_for_mend) NoteEditedSweepFile(session, sweep);
  if (!in.is_at_submitters_shell) RETURN_IF_ERROR(kept.status());
  if (!kept.ok() || (hopes_for_mend && in.is_at_submitters_shell && !kept->key().empty() &&
                     ChangedFiles(sweep.spec()).empty())) {
    auto reply = RerunAsNow(session, sweep, request.local(), request);
    if (!kept.ok() || !absl::IsFailedPrecondition(reply.status())) return reply;
  }
  if (const auto edits = EditsSince(session, sweep, request.local());
      hopes_for_mend && !edits.empty()) {
    return absl::FailedPreconditionError(absl::StrCat(
        DescribeEdits(session, sweep, edits), "\nTo try the old again:  ",
        session.Suggest(absl::StrCat("rerun ", sweep.sweep().id(), " --failed --as-submitted"))));
  }
  return session.Call(&Api::RerunRuns, request);
}

absl::Status Rerun(Session& session, const RerunArguments& in) {
  if (!in.failed && in.states.empty() && in.conditions.empty()) {
    return absl::InvalidArgumentError("say which runs: --failed, --state S or --where AXIS=VALUE");
  }
  auto request = ChangeOf<v1::RerunRunsRequest>(in.sweep);
  ASSIGN_OR_RETURN(*request.mutable_filter(), ParseRunFilter(in.states, in.conditions));
  if (in.failed) request.mutable_filter()->add_states(v1::RUN_STATE_FAILED);
  request.set_replace(in.replace);
  request.set_fresh(in.fresh);
  RETURN_IF_ERROR(session.PrepareToTrain());
  ASSIGN_OR_RETURN(const v1::RerunRunsResponse reply, RequestRerun(session, in, request));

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

absl::Status Extend(Session& session, const std::string& reference, int seed_count,
                    int round_count) {
  if ((seed_count == 0) == (round_count == 0)) {
    return absl::InvalidArgumentError(
        "give the new total: --seeds N, or for a tuned sweep --rounds N");
  }
  const char* replicate = round_count == 0 ? "seed" : "round";
  RETURN_IF_ERROR(session.PrepareToTrain());
  ASSIGN_OR_RETURN(const v1::GetSweepResponse sweep, session.GetSweep(reference));
  auto request = ChangeOf<v1::ExtendSweepRequest>(sweep.sweep().id());
  request.set_seed_count(seed_count);
  request.set_round_count(round_count);
  const absl::StatusOr<v1::LocalSurroundings> kept = KeptSurroundings(session, sweep);
  ASSIGN_OR_RETURN(*request.mutable_local(),
                   kept.ok() ? kept : PresentSurroundings(session, sweep.spec(), /*keep=*/true));
  ASSIGN_OR_RETURN(const v1::ExtendSweepResponse reply, session.Call(&Api::ExtendSweep, request));
  if (const auto edits = EditsSince(session, sweep, request.local()); !edits.empty()) {
    Note(absl::StrCat("note: the new ", replicate, "s get the old code; ",
                      DescribeEdits(session, sweep, edits)));
  }
  return session.Print(
      reply, absl::StrCat("Each cell of ", DescribeSweep(reply.sweep()), " has ",
                          Plural(seed_count + round_count, replicate), ": added ",
                          DescribeWork(reply.added_run_count(), reply.reused_run_count()), ".\n",
                          NextStep(session, reply.sweep())));
}

}  // namespace

absl::StatusOr<v1::RerunRunsResponse> RerunFromElsewhere(Session& session, const std::string& sweep,
                                                         v1::RunState state) {
  auto request = ChangeOf<v1::RerunRunsRequest>(sweep);
  request.mutable_filter()->add_states(state);
  RETURN_IF_ERROR(session.PrepareToTrain());
  return RequestRerun(session, {.sweep = sweep, .is_at_submitters_shell = false}, request);
}

Commands MoreRunsCommands() {
  const auto in = std::make_shared<RerunArguments>();
  const auto seed_count = std::make_shared<int>();
  const auto round_count = std::make_shared<int>();
  const Parameter sweep = SweepArgument(in->sweep);
  return {
      {"rerun",
       "Queue new attempts; a run that has a result keeps it",
       "rerun shapes --failed",
       {sweep, Flag("--failed", in->failed, "The same as --state failed"), StateOption(in->states),
        WhereOption(in->conditions),
        Flag("--replace", in->replace, "Let the new results count; the report discloses it"),
        Flag("--fresh", in->fresh, "Start from the beginning, and not from a checkpoint"),
        Flag("--as-submitted", in->as_submitted, "Use the sweep's own code, whatever has changed")},
       [in](Session& s) { return Rerun(s, *in); }},
      {"extend",
       "Add seeds or rounds to every cell",
       "extend shapes --seeds 8",
       {sweep, Option("--seeds", "N", seed_count.get(), "The new total for each cell"),
        Option("--rounds", "N", round_count.get(), "The same for a tuned sweep")},
       [=](Session& s) { return Extend(s, in->sweep, *seed_count, *round_count); }}};
}

}  // namespace fairsweep::commands
