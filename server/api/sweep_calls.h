#pragma once

#include <stop_token>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "common/surroundings/private_copy.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::api {

// The calls of SweepService that plan or change a sweep. sweep_service.proto describes them.

absl::Status PlanSweep(store::Database& database, const v1::PlanSweepRequest& request,
                       v1::PlanSweepResponse& response);
absl::Status CreateSweep(store::Database& database, const v1::CreateSweepRequest& request,
                         v1::CreateSweepResponse& response);
absl::Status ImportResults(store::Database& database, const v1::ImportResultsRequest& request,
                           v1::ImportResultsResponse& response);
absl::Status ExtendSweep(store::Database& database, const v1::ExtendSweepRequest& request,
                         v1::ExtendSweepResponse& response);
absl::Status PauseSweep(store::Database& database, const v1::PauseSweepRequest& request,
                        v1::PauseSweepResponse& response);
absl::Status ResumeSweep(store::Database& database, const v1::ResumeSweepRequest& request,
                         v1::ResumeSweepResponse& response);
absl::Status CancelSweep(store::Database& database, const v1::CancelSweepRequest& request,
                         v1::CancelSweepResponse& response);
absl::Status RerunRuns(store::Database& database, const v1::RerunRunsRequest& request,
                       v1::RerunRunsResponse& response);

// For the log.
struct Caller {
  std::string token_hash;
  std::string address;
};

absl::Status DeleteSweep(store::Database& database, const LocalHome& home, const Caller& caller,
                         const v1::DeleteSweepRequest& request, v1::DeleteSweepResponse& response);

// The calls of SweepService that look things up, each within one snapshot and into an empty
// response. sweep_service.proto describes them.

absl::Status GetSweep(store::Transaction& tx, const v1::GetSweepRequest& request,
                      v1::GetSweepResponse& response);
absl::Status ListSweeps(store::Transaction& tx, const v1::ListSweepsRequest& request,
                        v1::ListSweepsResponse& response);
// Leaves out `may_change` and the dashboards' addresses.
absl::Status ListStandings(store::Transaction& tx, const v1::ListStandingsRequest& request,
                           v1::ListStandingsResponse& response);
absl::Status ListRuns(store::Transaction& tx, const v1::ListRunsRequest& request,
                      v1::ListRunsResponse& response);
absl::Status GetRun(store::Transaction& tx, const v1::GetRunRequest& request,
                    v1::GetRunResponse& response);
absl::Status ListMetrics(store::Transaction& tx, const v1::ListMetricsRequest& request,
                         v1::ListMetricsResponse& response);
absl::Status SampleMetrics(store::Transaction& tx, const v1::SampleMetricsRequest& request,
                           v1::SampleMetricsResponse& response);
absl::Status ListLogs(store::Transaction& tx, const v1::ListLogsRequest& request,
                      v1::ListLogsResponse& response);
absl::Status ListWorkers(store::Transaction& tx, const v1::ListWorkersRequest& request,
                         v1::ListWorkersResponse& response);

// Reads the sweep's results in one snapshot, and judges them with no connection held.
absl::Status GetReport(store::Database& database, const v1::GetReportRequest& request,
                       v1::GetReportResponse& response);

absl::Status ListCurves(store::Transaction& tx, const v1::ListCurvesRequest& request,
                        v1::ListCurvesResponse& response);

// Calls `send` with the sweep's progress whenever that changes, until no run is outstanding,
// `is_abandoned`, or the server stops. It holds a connection only while it reads.
absl::Status WatchSweep(store::Database& database, const v1::WatchSweepRequest& request,
                        absl::FunctionRef<void(const v1::WatchSweepResponse&)> send,
                        absl::FunctionRef<bool()> is_abandoned, const std::stop_token& stop);

}  // namespace fairsweep::api
