// The commands that list what the server has on record.

#include <memory>
#include <string_view>

#include "absl/time/clock.h"
#include "client/commands/commands.h"
#include "client/input/run_filter.h"
#include "client/render/listings.h"

namespace fairsweep::commands {
namespace {

struct HistoryArguments {
  std::string sweep;
  std::vector<std::string> states;
  std::vector<std::string> conditions;
  std::string run;
  // 0: the latest.
  int attempt = 0;
  std::vector<std::string> metric_names;
  bool include_gone = false;
};

absl::Status List(Session& session) {
  ASSIGN_OR_RETURN(const v1::ListSweepsResponse list,
                   session.CallForAllPages(&Api::ListSweeps, v1::ListSweepsRequest()));
  return session.PrintList(list, RenderSweeps(list, absl::LocalTimeZone()),
                           "No sweeps yet. `fairsweep init CORPUS` writes a first one.");
}

absl::Status Runs(Session& session, const HistoryArguments& in) {
  v1::ListRunsRequest request;
  request.set_sweep(in.sweep);
  ASSIGN_OR_RETURN(*request.mutable_filter(), ParseRunFilter(in.states, in.conditions));
  ASSIGN_OR_RETURN(const v1::ListRunsResponse list,
                   session.CallForAllPages(&Api::ListRuns, request));
  return session.PrintList(list, RenderRuns(list), "No runs match.");
}

absl::Status Metrics(Session& session, const std::string& run,
                     const std::vector<std::string>& names, int attempt) {
  v1::ListMetricsRequest request;
  request.set_run(run);
  request.set_attempt(attempt);
  request.mutable_names()->Assign(names.begin(), names.end());
  ASSIGN_OR_RETURN(const v1::ListMetricsResponse list,
                   session.CallForAllPages(&Api::ListMetrics, request));
  const std::string_view none =
      names.empty() ? "This attempt has reported no metrics." : "This attempt has no such metric.";
  return session.PrintList(list, RenderMetrics(list),
                           list.attempt() == 0 ? "This run has not started." : none);
}

absl::Status Logs(Session& session, const std::string& run, int attempt) {
  v1::ListLogsRequest request;
  request.set_run(run);
  request.set_attempt(attempt);
  ASSIGN_OR_RETURN(const v1::ListLogsResponse list,
                   session.CallForAllPages(&Api::ListLogs, request));
  return session.PrintList(
      list, RenderLogs(list),
      list.attempt() == 0 ? "This run has not started." : "This attempt has printed nothing.");
}

absl::Status Workers(Session& session, bool include_gone) {
  v1::ListWorkersRequest request;
  request.set_include_gone(include_gone);
  ASSIGN_OR_RETURN(const v1::ListWorkersResponse list,
                   session.CallForAllPages(&Api::ListWorkers, request));
  return session.PrintList(list, RenderWorkers(list, absl::Now()), "No workers.");
}

}  // namespace

Commands HistoryCommands() {
  const auto in = std::make_shared<HistoryArguments>();
  const Parameter run = RunArgument(in->run);
  const Parameter attempt = AttemptOption(in->attempt, "the latest");
  return {
      {"list", "List sweeps, newest first", "list --json", {}, List},
      {"runs",
       "List the runs of one sweep, or of all",
       "runs shapes --state succeeded --where lr=3e-4",
       {Optional(SweepArgument(in->sweep)), StateOption(in->states), WhereOption(in->conditions)},
       [in](Session& s) { return Runs(s, *in); }},
      {"metrics",
       "Print a run's curves",
       "metrics 3fa9c1d207be --name train_loss",
       {run, attempt, Option("--name", "NAME", &in->metric_names, "Only this metric; repeatable")},
       [in](Session& s) { return Metrics(s, in->run, in->metric_names, in->attempt); }},
      {"logs",
       "Print a run's log",
       "logs 3fa9c1d207be --attempt 1",
       {run, attempt},
       [in](Session& s) { return Logs(s, in->run, in->attempt); }},
      {"workers",
       "List workers and their slots",
       "workers --all",
       {Flag("--all", in->include_gone, "Also those that have gone")},
       [in](Session& s) { return Workers(s, in->include_gone); }}};
}

}  // namespace fairsweep::commands
