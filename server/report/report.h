#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// A verdict for each comparison, by the rules in docs/verdicts.md. A pure function.
std::vector<v1::Verdict> Judge(const Evidence& evidence, std::span<const Comparison> comparisons);

// Adds a tuned cell's rounds to its summary.
void SummarizeRounds(const Evidence& evidence, const v1::Cell& cell, v1::CellSummary& summary);

// A sweep's cells, verdicts and findings. `measurements` has each cell's `metrics` and `hardware`.
// A pure function.
absl::StatusOr<v1::GetReportResponse> MakeReport(const v1::Sweep& sweep, Evidence& evidence,
                                                 std::vector<v1::CellSummary> measurements);

}  // namespace fairsweep
