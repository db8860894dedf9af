#pragma once

#include <string>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// The tables and findings, to \input in a document. The first line is a comment
// with the packages that it needs. Text beyond ASCII stays UTF-8.
std::string RenderLatex(const v1::GetReportResponse& report);

}  // namespace fairsweep
