#include "server/api/report.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "server/api/paging.h"
#include "server/findings/report.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"

namespace fairsweep::api {

absl::Status GetReport(store::Database& database, const v1::GetReportRequest& request,
                       v1::GetReportResponse& response) {
  if (!v1::Rule_IsValid(request.rule())) return absl::InvalidArgumentError("unknown rule");
  v1::Sweep sweep;
  Evidence evidence;
  std::vector<v1::CellSummary> measurements;
  RETURN_IF_ERROR(database.Read([&](store::Transaction& tx) -> absl::Status {
    ASSIGN_OR_RETURN(const int64_t id, store::FindSweep(tx, request.sweep()));
    sweep = store::LoadSweep(tx, id);
    evidence = store::LoadEvidence(tx, id);
    measurements = store::LoadMeasurements(tx, id, sweep.cell_count());
    return absl::OkStatus();
  }));
  if (request.rule() != v1::RULE_UNSPECIFIED) {
    evidence.spec.mutable_judging()->set_rule(request.rule());
  }
  ASSIGN_OR_RETURN(response, MakeReport(sweep, evidence, std::move(measurements)));
  return absl::OkStatus();
}

absl::Status ListCurves(store::Transaction& tx, const v1::ListCurvesRequest& request,
                        v1::ListCurvesResponse& response) {
  constexpr int kLimit = 1000;
  constexpr int kUsualPoints = 100;
  if (request.cells_size() > kLimit || request.max_points() < 0 || request.max_points() > kLimit) {
    return absl::InvalidArgumentError(
        absl::StrCat("ask for at most ", kLimit, " cells, and from 1 to ", kLimit, " points"));
  }
  if (request.metric().empty() || !IsPrintable(request.metric())) {
    return absl::InvalidArgumentError("name a metric, with no control character");
  }
  ASSIGN_OR_RETURN(Page page, Page::Open(request.page_size(), request.page_token(), {}));
  ASSIGN_OR_RETURN(const int64_t id, store::FindSweep(tx, request.sweep()));
  std::vector<int> cells(request.cells().begin(), request.cells().end());
  std::erase_if(cells, [&](int cell) { return cell < page.start().numbers[0]; });
  const int max_points = request.max_points() == 0 ? kUsualPoints : request.max_points();
  response.set_next_page_token(page.Fill(
      store::LoadCurves(tx, id, cells, request.metric(), max_points), *response.mutable_curves(),
      [](size_t, const v1::Curve& curve) { return PageKey{{curve.cell_index()}}; }));
  return absl::OkStatus();
}

}  // namespace fairsweep::api
