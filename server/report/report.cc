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
  AddCosts(evidence, report);
  for (v1::Scaling& scaling : FitScalings(evidence, comparisons)) {
    report.mutable_scalings()->Add(std::move(scaling));
  }
  for (v1::Verdict& verdict : Judge(evidence, comparisons)) {
    report.mutable_verdicts()->Add(std::move(verdict));
  }
  for (v1::Finding& finding : DiagnoseResults(evidence, comparisons, report)) {
    report.mutable_findings()->Add(std::move(finding));
  }
  return report;
}

v1::GetReportResponse HeadlinesOf(const v1::GetReportResponse& report,
                                  std::span<const std::string> varying_axes) {
  constexpr int kVerdicts = 6;
  constexpr int kCells = 5;
  v1::GetReportResponse cut;
  *cut.mutable_sweep() = report.sweep();
  *cut.mutable_judging() = report.judging();
  cut.mutable_axis_names()->Assign(varying_axes.begin(), varying_axes.end());

  std::vector verdicts(report.verdicts().pointer_begin(), report.verdicts().pointer_end());
  std::ranges::stable_sort(verdicts, {}, [](const v1::Verdict* verdict) {
    return std::tuple(!verdict->has_overall(), verdict->outcome() == v1::OUTCOME_UNJUDGED,
                      verdict->provisional(), verdict->outcome() == v1::OUTCOME_WITHIN_NOISE);
  });
  for (const v1::Verdict* verdict : verdicts | std::views::take(kVerdicts)) {
    *cut.add_verdicts() = *verdict;
  }

  std::vector cells(report.cells().pointer_begin(), report.cells().pointer_end());
  // Cells of other settings, such as a larger budget or another task, are no rivals of these.
  const auto setting = verdicts.empty() ? v1::Verdict().setting() : verdicts[0]->setting();
  std::erase_if(cells, [&](const v1::CellSummary* cell) {
    return !cell->has_mean() || !report.judging().across().empty() ||
           cell->run_counts().diverged() > 0 || std::ranges::any_of(setting, [&](const auto& axis) {
             return cell->axes().contains(axis.first) && cell->axes().at(axis.first) != axis.second;
           });
  });
  std::ranges::stable_sort(cells, {}, [&](const v1::CellSummary* cell) {
    return Orientation(report.judging().goal()) * cell->mean();
  });
  for (const v1::CellSummary* cell : cells | std::views::take(kCells)) {
    v1::CellSummary& leader = *cut.add_cells() = *cell;
    leader.clear_values();
    leader.clear_metrics();
    leader.clear_rounds();
    leader.clear_expected_best();
  }

  for (std::set<std::string_view> codes; const v1::Finding& finding : report.findings()) {
    if (codes.insert(finding.code()).second) cut.add_findings()->set_code(finding.code());
  }
  return cut;
}

}  // namespace fairsweep
