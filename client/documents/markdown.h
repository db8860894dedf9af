#pragma once

#include <string>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// The verdicts, findings and tables in GitHub's Markdown.
std::string RenderMarkdown(const v1::GetReportResponse& report);

}  // namespace fairsweep
