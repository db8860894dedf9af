#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// The codes of a report's findings, in their order.
inline std::vector<std::string> Codes(const v1::GetReportResponse& report) {
  std::vector<std::string> codes;
  for (const v1::Finding& finding : report.findings()) codes.push_back(finding.code());
  return codes;
}

// The same of what `fairsweep report --json` prints.
inline std::vector<std::string> Codes(const nlohmann::json& report) {
  std::vector<std::string> codes;
  for (const nlohmann::json& finding : report["findings"]) codes.push_back(finding["code"]);
  return codes;
}

}  // namespace fairsweep
