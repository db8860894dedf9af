#pragma once

#include "absl/status/status.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::api {

// The calls of SweepService that look things up, each within one snapshot and into an empty
// response. sweep_service.proto describes them.

absl::Status GetSweep(store::Transaction& tx, const v1::GetSweepRequest& request,
                      v1::GetSweepResponse& response);
absl::Status ListSweeps(store::Transaction& tx, const v1::ListSweepsRequest& request,
                        v1::ListSweepsResponse& response);
absl::Status ListRuns(store::Transaction& tx, const v1::ListRunsRequest& request,
                      v1::ListRunsResponse& response);
absl::Status GetRun(store::Transaction& tx, const v1::GetRunRequest& request,
                    v1::GetRunResponse& response);
absl::Status ListMetrics(store::Transaction& tx, const v1::ListMetricsRequest& request,
                         v1::ListMetricsResponse& response);
absl::Status ListLogs(store::Transaction& tx, const v1::ListLogsRequest& request,
                      v1::ListLogsResponse& response);
absl::Status ListWorkers(store::Transaction& tx, const v1::ListWorkersRequest& request,
                         v1::ListWorkersResponse& response);

}  // namespace fairsweep::api
