#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/render/table.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// What a report says in every format: at a terminal, and in HTML, Markdown and LaTeX. It is plain
// text, which each format escapes in its own way.

inline constexpr std::string_view kNoVerdicts = "No verdicts: this sweep has nothing to compare.";

// The axes that the report's cells have, in the order of the sweep file.
std::vector<std::string> ReportAxes(const v1::GetReportResponse& report);

// "within noise". Where something else blocks a win it is "not shown", since "within noise" would
// contradict the interval.
std::string OutcomeWords(const v1::Verdict& verdict);

// "lower is better".
std::string_view GoalWords(v1::Goal goal);
std::string_view GoalWords(const v1::Judging& judging);

// "accuracy_slope (higher is better)" for each metric that claims are judged on in place of the
// sweep's. Empty if there is none.
std::string DescribeOwnMetrics(const v1::Judging& judging);

// "1% of the baseline" or "0.02". Empty if there is no margin.
std::string DescribeMargin(const v1::Judging& judging);

// The verdicts that are corrected together: "within each claim" or "over the sweep". Empty if none
// are.
std::string_view CorrectionScope(const v1::Judging& judging);

// The seeds that are not averaged in: "1 diverged, 2 queued".
std::string DescribeLostSeeds(const v1::CellSummary& cell);

// The metric, the sweep and how its runs ended.
std::string CellCaption(const v1::GetReportResponse& report);

// With the mean and the deviation of each metric that is judged.
Table CellTable(const v1::GetReportResponse& report);

// For a tuned sweep: what each round picked and scored, under a heading for each cell.
Table RoundTable(const v1::GetReportResponse& report);
std::string RoundCaption(const v1::GetReportResponse& report);

// What the verdicts are tested over.
inline std::string_view ReplicatesIn(const v1::GetReportResponse& report) {
  return report.has_tuning() ? "rounds" : "seeds";
}

// Those over all tasks first.
std::vector<const v1::Verdict*> VerdictsInOrder(const v1::GetReportResponse& report);
// What such a verdict's figures are in: "logarithms".
std::string_view ScaleWords(const v1::Overall& overall);

// What each configuration costs, at its best rate. It has no rows if no cost is known.
Table CostTable(const v1::GetReportResponse& report);
inline constexpr std::string_view kCostCaption =
    "Costs, at each best rate. Unbeaten: no cell of that task has a better mean for no more";

// The figures behind each verdict, under a heading for each setting.
Table VerdictTable(const v1::GetReportResponse& report);

// The rule, then a sentence for each column of VerdictTable that needs one.
std::vector<std::string> VerdictNotes(const v1::GetReportResponse& report);

// Whether its verdicts have looks, of which the last gets half of alpha.
bool FavoursLastLook(const v1::GetReportResponse& report);

}  // namespace fairsweep
