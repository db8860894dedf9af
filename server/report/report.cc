#include "server/report/report.h"

#include <string>
#include <utility>

#include "common/base/status_macros.h"
#include "common/planning/rounds.h"
#include "server/findings/findings.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

absl::StatusOr<v1::GetReportResponse> MakeReport(const v1::Sweep& sweep, Evidence& evidence,
                                                 std::vector<v1::CellSummary> measurements) {
  ASSIGN_OR_RETURN(const auto comparisons, PrepareComparisons(evidence));
  v1::GetReportResponse report;
  *report.mutable_sweep() = sweep;
  *report.mutable_judging() = evidence.spec.judging();
  if (IsTuned(evidence.spec)) *report.mutable_tuning() = evidence.spec.tuning();
  const std::vector<std::string> axis_names = AxisNames(evidence.spec);
  report.mutable_axis_names()->Assign(axis_names.begin(), axis_names.end());
  for (const v1::Cell& cell : evidence.cells) {
    v1::CellSummary& summary = measurements[cell.index()];
    summary.MergeFrom(evidence.results[cell.index()].Summarize(cell, report.judging().alpha()));
    for (const auto& [name, given] : cell.summaries()) {
      v1::MetricSummary& metric = (*summary.mutable_metrics())[name];
      metric.set_n(given.n());
      metric.set_mean(given.mean());
      if (given.n() > 1) metric.set_sd(given.sd());
    }
    if (IsTuned(evidence.spec)) SummarizeRounds(evidence, cell, summary);
    report.mutable_cells()->Add(std::move(summary));
  }
  for (v1::Verdict& verdict : Judge(evidence, comparisons)) {
    report.mutable_verdicts()->Add(std::move(verdict));
  }
  for (v1::Finding& finding : DiagnoseResults(evidence, comparisons, report)) {
    report.mutable_findings()->Add(std::move(finding));
  }
  return report;
}

}  // namespace fairsweep
