#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/verdicts/evidence.h"
#include "server/verdicts/ruling.h"

namespace fairsweep {

// A verdict for each comparison, by the rules in docs/reference/verdicts.md. A pure function.
std::vector<v1::Verdict> Judge(const Evidence& evidence, std::span<const Comparison> comparisons);

// Gives a verdict its ruling's outcome and look, and the p-values and margin if there was a test.
void RecordRuling(const Ruling& ruling, v1::Verdict& verdict);

// The verdict over all tasks, given those on each.
v1::Verdict JudgeOverall(const Evidence& evidence, const Comparison& comparison,
                         const Ruling& ruling, std::span<const v1::Verdict> on_each);

// A power law for each side along each axis of three or more sizes or budgets. See
// docs/reference/costs.md.
std::vector<v1::Scaling> FitScalings(const Evidence& evidence,
                                     std::span<const Comparison> comparisons);

// Gives the summaries what their cells cost, and marks those that no other of their task beats.
void AddCosts(const Evidence& evidence, v1::GetReportResponse& report);

// Adds a tuned cell's rounds to its summary.
void SummarizeRounds(const Evidence& evidence, const v1::Cell& cell, v1::CellSummary& summary);

// A sweep's cells, verdicts and findings. `measurements` is as LoadMeasurements gives it. A pure
// function.
absl::StatusOr<v1::GetReportResponse> MakeReport(const v1::Sweep& sweep, Evidence& evidence,
                                                 std::vector<v1::CellSummary> measurements);

// As in v1::Standing.
v1::GetReportResponse HeadlinesOf(const v1::GetReportResponse& report,
                                  std::span<const std::string> varying_axes);

}  // namespace fairsweep
