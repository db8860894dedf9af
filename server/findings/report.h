#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// A sweep's cells, verdicts and findings. `measurements` has each cell's `metrics` and `hardware`.
// A pure function.
absl::StatusOr<v1::GetReportResponse> MakeReport(const v1::Sweep& sweep, Evidence& evidence,
                                                 std::vector<v1::CellSummary> measurements);

}  // namespace fairsweep
