#pragma once

#include <string>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// The verdicts as sentences, one to a line; the findings; the cells; and the figures behind each
// verdict.
std::string RenderReport(const v1::GetReportResponse& report);

}  // namespace fairsweep
