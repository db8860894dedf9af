#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/text.h"
#include "common/planning/rounds.h"
#include "common/rpc/protocol.h"
#include "server/api/paging.h"
#include "server/api/sweep_calls.h"
#include "server/report/report.h"
#include "server/store/measurements.h"
#include "server/store/reports.h"
#include "server/store/runs.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"
#include "server/store/workers.h"

namespace fairsweep::api {
namespace {

using store::Transaction;

template <typename Request>
absl::StatusOr<store::AttemptKey> AttemptOf(Transaction& tx, const Request& request) {
  ASSIGN_OR_RETURN(const int64_t run_id, store::FindRun(tx, request.run()));
  return store::FindAttempt(tx, run_id, request.attempt());
}

// Adds runs to the page, and sets the next page's token, from `key_of` a position in `keys`, if
// they do not all fit.
void AddRunsAt(Transaction& tx, int64_t sweep_id, std::span<const store::RunKey> keys, Page& page,
               absl::FunctionRef<PageKey(size_t)> key_of, v1::ListRunsResponse& response) {
  // Runs with many metrics fill a page long before its count, so they are loaded in growing lots.
  constexpr size_t kFirstLot = 16;
  for (size_t first = 0; first < keys.size() && response.next_page_token().empty();) {
    const auto lot = keys.subspan(first, std::min(kFirstLot + first, keys.size() - first));
    response.set_next_page_token(
        page.Fill(store::LoadRuns(tx, sweep_id, {lot.begin(), lot.end()}), *response.mutable_runs(),
                  [&](size_t i, const auto&) { return key_of(first + i); }));
    first += lot.size();
  }
}

// One sweep's runs. In a list with an order, a page's key is its position.
absl::Status AddRuns(Transaction& tx, int64_t sweep_id, const v1::ListRunsRequest& request,
                     Page& page, v1::ListRunsResponse& response) {
  ASSIGN_OR_RETURN(const auto selection, store::SelectRuns(tx, sweep_id, request.filter()));
  const auto& [start_sweep, start_cell, start_seed] = page.start().numbers;
  if (request.has_order()) {
    ASSIGN_OR_RETURN(const auto sorted,
                     store::SortRunKeys(tx, sweep_id, selection, request.order()));
    const int64_t skipped = std::clamp<int64_t>(start_cell, 0, std::ssize(sorted));
    const auto count = std::min<int64_t>(page.fetch_limit(), std::ssize(sorted) - skipped);
    const auto key_of = [&](size_t i) {
      return PageKey{{sweep_id, skipped + static_cast<int64_t>(i)}};
    };
    AddRunsAt(tx, sweep_id, std::span(sorted).subspan(skipped, count), page, key_of, response);
    return absl::OkStatus();
  }
  store::RunKey from;
  if (sweep_id == start_sweep) from = {static_cast<int>(start_cell), static_cast<int>(start_seed)};
  const auto keys = store::ListRunKeys(
      tx, sweep_id, selection, /*newest_only=*/request.sweep().empty(), from, page.fetch_limit());
  const auto key_of = [&](size_t i) {
    return PageKey{{sweep_id, keys[i].cell_index, keys[i].seed_index}};
  };
  AddRunsAt(tx, sweep_id, keys, page, key_of, response);
  return absl::OkStatus();
}

}  // namespace

absl::Status GetSweep(Transaction& tx, const v1::GetSweepRequest& request,
                      v1::GetSweepResponse& response) {
  ASSIGN_OR_RETURN(const int64_t id, store::FindSweep(tx, request.sweep()));
  *response.mutable_sweep() = store::LoadSweep(tx, id);
  *response.mutable_spec() = store::LoadSpec(tx, id);
  response.set_local_key(store::LoadLocalKey(tx, id));
  for (v1::Cell& cell : store::LoadCells(tx, id)) response.mutable_cells()->Add(std::move(cell));
  return absl::OkStatus();
}

absl::Status ListSweeps(Transaction& tx, const v1::ListSweepsRequest& request,
                        v1::ListSweepsResponse& response) {
  ASSIGN_OR_RETURN(Page page, Page::Open(request.page_size(), request.page_token(), {{kNewest}}));
  std::vector<v1::Sweep> sweeps;
  for (const int64_t id : store::ListSweepIds(tx, page.start().numbers[0], page.fetch_limit())) {
    sweeps.push_back(store::LoadSweep(tx, id));
  }
  response.set_next_page_token(page.Fill(std::move(sweeps), *response.mutable_sweeps(), kKeyOfId));
  return absl::OkStatus();
}

absl::Status ListStandings(Transaction& tx, const v1::ListStandingsRequest& request,
                           v1::ListStandingsResponse& response) {
  ASSIGN_OR_RETURN(Page page, Page::Open(request.page_size(), request.page_token(), {{kNewest}}));
  std::vector<int64_t> ids;
  if (request.sweep().empty()) {
    ids = store::ListSweepIds(tx, page.start().numbers[0], page.fetch_limit());
  } else {
    ASSIGN_OR_RETURN(ids.emplace_back(), store::FindSweep(tx, request.sweep()));
  }
  std::vector<v1::Standing> standings;
  standings.reserve(ids.size());
  for (const int64_t id : ids) standings.push_back(store::LoadStanding(tx, id));
  response.set_next_page_token(page.Fill(std::move(standings), *response.mutable_standings(),
                                         [&](size_t i, const auto&) { return PageKey{{ids[i]}}; }));
  return absl::OkStatus();
}

absl::Status ListRuns(Transaction& tx, const v1::ListRunsRequest& request,
                      v1::ListRunsResponse& response) {
  ASSIGN_OR_RETURN(Page page, Page::Open(request.page_size(), request.page_token(), {{kNewest}}));
  if (!request.sweep().empty()) {
    ASSIGN_OR_RETURN(const int64_t id, store::FindSweep(tx, request.sweep()));
    return AddRuns(tx, id, request, page, response);
  }

  if (request.has_order()) return absl::InvalidArgumentError("an order needs a sweep");

  // A filter that makes no sense for one sweep just selects nothing there. Only if that is so for
  // every sweep is it an error.
  constexpr size_t kSweepsPerPage = 1000;
  const auto ids = store::ListSweepIds(tx, page.start().numbers[0], kSweepsPerPage + 1);
  absl::Status first_refusal;
  bool suits_some_sweep = !request.page_token().empty();
  for (size_t i = 0; i < ids.size() && response.next_page_token().empty(); ++i) {
    if (i == kSweepsPerPage) {
      response.set_next_page_token(PageKey{{ids[i]}}.ToToken());
      return absl::OkStatus();
    }
    const absl::Status added = AddRuns(tx, ids[i], request, page, response);
    suits_some_sweep |= added.ok();
    first_refusal.Update(added);
  }
  return suits_some_sweep ? absl::OkStatus() : first_refusal;
}

absl::Status GetRun(Transaction& tx, const v1::GetRunRequest& request,
                    v1::GetRunResponse& response) {
  ASSIGN_OR_RETURN(const int64_t run_id, store::FindRun(tx, request.run()));
  std::optional<int64_t> sweep_id;
  if (!request.sweep().empty()) {
    ASSIGN_OR_RETURN(sweep_id, store::FindSweep(tx, request.sweep()));
  }
  ASSIGN_OR_RETURN(response, store::DescribeRun(tx, run_id, sweep_id));
  return absl::OkStatus();
}

absl::Status ListMetrics(Transaction& tx, const v1::ListMetricsRequest& request,
                         v1::ListMetricsResponse& response) {
  constexpr int kMaxPoints = 10'000;
  ASSIGN_OR_RETURN(Page page,
                   Page::Open(request.page_size(), request.page_token(), {}, kMaxPoints));
  if (!std::ranges::all_of(request.names(), IsPrintable)) {
    return absl::InvalidArgumentError("a metric's name cannot hold a control character");
  }
  ASSIGN_OR_RETURN(const store::AttemptKey attempt, AttemptOf(tx, request));
  response.set_attempt(attempt.number);
  response.set_next_page_token(page.Fill(
      store::ListMetricPoints(tx, attempt.id, {request.names().begin(), request.names().end()},
                              page.start().text, page.start().numbers[0], page.fetch_limit()),
      *response.mutable_points(),
      [](size_t, const v1::MetricPoint& point) { return PageKey{{point.step()}, point.name()}; }));
  return absl::OkStatus();
}

absl::Status SampleMetrics(Transaction& tx, const v1::SampleMetricsRequest& request,
                           v1::SampleMetricsResponse& response) {
  if (request.windows_size() > kMaxWindows || request.max_points() < 2 ||
      request.max_points() > 1000) {
    return absl::InvalidArgumentError(
        absl::StrCat("ask for at most ", kMaxWindows, " windows, and from 2 to 1,000 points"));
  }
  const std::vector windows(request.windows().begin(), request.windows().end());
  for (const v1::MetricWindow& window : windows) {
    if (!IsSha256Hex(window.run()) || !IsPrintable(window.metric())) {
      return absl::InvalidArgumentError(
          "a window needs a run's whole id, and a metric with no control character");
    }
  }
  for (v1::Sample& sample : store::SamplePoints(tx, windows, request.max_points())) {
    response.mutable_samples()->Add(std::move(sample));
  }
  return absl::OkStatus();
}

absl::Status ListLogs(Transaction& tx, const v1::ListLogsRequest& request,
                      v1::ListLogsResponse& response) {
  ASSIGN_OR_RETURN(
      Page page, Page::Open(request.page_size(), request.page_token(), {{request.from_number()}}));
  ASSIGN_OR_RETURN(const store::AttemptKey attempt, AttemptOf(tx, request));
  response.set_attempt(attempt.number);
  response.set_next_page_token(
      page.Fill(store::ListLogLines(tx, attempt.id, page.start().numbers[0], page.fetch_limit()),
                *response.mutable_lines(),
                [](size_t, const v1::LogLine& line) { return PageKey{{line.number()}}; }));
  return absl::OkStatus();
}

absl::Status ListWorkers(Transaction& tx, const v1::ListWorkersRequest& request,
                         v1::ListWorkersResponse& response) {
  ASSIGN_OR_RETURN(Page page, Page::Open(request.page_size(), request.page_token(), {{kNewest}}));
  response.set_next_page_token(page.Fill(
      store::ListWorkers(tx, request.include_gone(), page.start().numbers[0], page.fetch_limit()),
      *response.mutable_workers(), kKeyOfId));
  return absl::OkStatus();
}

absl::Status GetReport(store::Database& database, const v1::GetReportRequest& request,
                       v1::GetReportResponse& response) {
  if (!v1::Rule_IsValid(request.rule())) return absl::InvalidArgumentError("unknown rule");
  if (request.stored() && request.rule() != v1::RULE_UNSPECIFIED) {
    return absl::InvalidArgumentError("the stored report is judged by the sweep's own rule");
  }
  std::optional<v1::GetReportResponse> stored;
  v1::Sweep sweep;
  Evidence evidence;
  std::vector<v1::CellSummary> measurements;
  RETURN_IF_ERROR(database.Read([&](store::Transaction& tx) -> absl::Status {
    ASSIGN_OR_RETURN(const int64_t id, store::FindSweep(tx, request.sweep()));
    if (request.stored()) stored = store::LoadStoredReport(tx, id);
    if (stored) return absl::OkStatus();
    sweep = store::LoadSweep(tx, id);
    evidence = store::LoadEvidence(tx, id);
    measurements = store::LoadMeasurements(tx, id, sweep.cell_count());
    return absl::OkStatus();
  }));
  if (stored) {
    response = *std::move(stored);
    return absl::OkStatus();
  }
  if (request.rule() == v1::RULE_TWO_SIGMA && IsTuned(evidence.spec)) {
    return absl::InvalidArgumentError("a tuned sweep is judged by a paired test over its rounds");
  }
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
