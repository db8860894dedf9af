#pragma once

#include "absl/status/status.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::api {

// Reads the sweep's results in one snapshot, and judges them with no connection held.
absl::Status GetReport(store::Database& database, const v1::GetReportRequest& request,
                       v1::GetReportResponse& response);

absl::Status ListCurves(store::Transaction& tx, const v1::ListCurvesRequest& request,
                        v1::ListCurvesResponse& response);

}  // namespace fairsweep::api
