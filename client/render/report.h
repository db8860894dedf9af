#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

using Findings = google::protobuf::RepeatedPtrField<v1::Finding>;

inline constexpr std::string_view kNoFindings =
    "No findings in the checks of seeds, steps, tuning, baselines, sizes and hardware. Your code "
    "and data were not checked.";

// A count, then each finding's code and message with its remedy below.
std::string RenderFindings(const Findings& findings);

// The same as warnings, with no count. Empty if there are none.
std::string RenderWarnings(const Findings& findings);

// A stretch of a remedy. Remedies put what is to be typed in backticks.
struct RemedyPart {
  std::string_view text;
  // If so, `text` is not empty and has no backtick.
  bool is_code;
};

// All of it is prose if its backticks do not pair up, as when a name has one.
std::vector<RemedyPart> SplitRemedy(std::string_view remedy);

// The verdicts as sentences, one to a line; the findings; the cells; and the figures behind each
// verdict.
std::string RenderReport(const v1::GetReportResponse& report);

}  // namespace fairsweep
