#pragma once

#include <span>
#include <string>
#include <vector>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// The curves that RenderHtml would draw. There is a limit to them, however large the sweep.
std::vector<v1::ListCurvesRequest> CurvesToFetch(const v1::GetReportResponse& report);

// The report as one page that loads nothing and runs no script; see docs/reports.md. The same
// replies always give the same bytes.
std::string RenderHtml(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep,
                       std::span<const v1::Curve> curves);

}  // namespace fairsweep
