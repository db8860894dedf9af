#pragma once

#include <string>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// What was trained and how it was judged, as a paragraph of plain text for a paper. It says only
// what the sweep records, so nothing of how imported results or users' commands were trained.
std::string DescribeMethods(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep);

}  // namespace fairsweep
