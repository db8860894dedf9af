#include "server/api/report.h"

#include <string>
#include <vector>

#include "common/planning/claims.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"
#include "server/verdicts/judge.h"

namespace fairsweep::api {

absl::Status GetReport(store::Database& database, const v1::GetReportRequest& request,
                       v1::GetReportResponse& response) {
  if (!v1::Rule_IsValid(request.rule())) return absl::InvalidArgumentError("unknown rule");
  v1::SweepSpec spec;
  std::vector<v1::Cell> cells;
  std::vector<CellResults> results;
  RETURN_IF_ERROR(database.Read([&](store::Transaction& tx) -> absl::Status {
    ASSIGN_OR_RETURN(const int64_t id, store::FindSweep(tx, request.sweep()));
    *response.mutable_sweep() = store::LoadSweep(tx, id);
    spec = store::LoadSpec(tx, id);
    cells = store::LoadCells(tx, id);
    results = store::LoadResults(tx, id);
    return absl::OkStatus();
  }));

  if (request.rule() != v1::RULE_UNSPECIFIED) spec.mutable_judging()->set_rule(request.rule());
  std::vector<v1::CellSummary> summaries;
  summaries.reserve(cells.size());
  for (const v1::Cell& cell : cells) summaries.push_back(results.at(cell.index()).Summarize(cell));
  std::vector<std::string> notes;  // The submitter has seen them.
  ASSIGN_OR_RETURN(const auto comparisons, ResolveClaims(spec, cells, notes));
  const std::vector<std::string> axis_names = AxisNames(spec);

  for (v1::Verdict& verdict : Judge(comparisons, cells, summaries, axis_names, spec.judging())) {
    response.mutable_verdicts()->Add(std::move(verdict));
  }
  for (v1::CellSummary& summary : summaries) response.mutable_cells()->Add(std::move(summary));
  response.mutable_axis_names()->Assign(axis_names.begin(), axis_names.end());
  *response.mutable_judging() = spec.judging();
  return absl::OkStatus();
}

}  // namespace fairsweep::api
