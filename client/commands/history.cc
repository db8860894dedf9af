// The commands that list what the server has on record.

#include "client/render/history.h"

#include <string_view>

#include "absl/time/clock.h"
#include "client/commands/commands.h"
#include "client/input/run_filter.h"

namespace fairsweep::commands {

absl::Status List(Session& session) {
  ASSIGN_OR_RETURN(const v1::ListSweepsResponse list,
                   session.CallForAllPages(&Api::ListSweeps, v1::ListSweepsRequest()));
  return session.PrintList(list, RenderSweeps(list, absl::LocalTimeZone()),
                           "No sweeps yet. `fairsweep init CORPUS` writes a first one.");
}

absl::Status Runs(Session& session, const std::string& sweep, const RunSelection& selection) {
  v1::ListRunsRequest request;
  request.set_sweep(sweep);
  ASSIGN_OR_RETURN(*request.mutable_filter(),
                   ParseRunFilter(selection.states, selection.conditions));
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

}  // namespace fairsweep::commands
