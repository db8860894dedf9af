#include "tests/chaos/outcome.h"

#include <algorithm>
#include <array>
#include <format>
#include <string_view>

#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

// The metrics that no two runs share.
constexpr std::array<std::string_view, 3> kTimings{"tokens_per_second", "train_seconds",
                                                   "cpu_seconds"};

std::vector<std::string> ReadCurves(const Connection& connection, const v1::Run& run) {
  v1::ListMetricsRequest request;
  request.set_run(run.id());
  request.set_attempt(run.attempt());
  const v1::ListMetricsResponse list = Must(connection.Call(&Sweeps::ListMetrics, request));
  EXPECT_EQ(list.next_page_token(), "");
  std::vector<std::string> lines;
  for (const v1::MetricPoint& point : list.points()) {
    // How far a command runs past its rung is a race, and does not count.
    if (run.state() == v1::RUN_STATE_PRUNED && point.step() > run.last_step()) continue;
    const bool is_timing = std::ranges::count(kTimings, point.name()) > 0;
    lines.push_back(
        std::format("{} {} {}", point.name(), point.step(), is_timing ? 0 : point.value()));
  }
  return lines;
}

}  // namespace

Outcome ReadOutcome(const Connection& connection, const std::string& sweep) {
  Outcome outcome;
  v1::ListRunsRequest all;
  all.set_sweep(sweep);
  do {
    const v1::ListRunsResponse page = Must(connection.Call(&Sweeps::ListRuns, all));
    all.set_page_token(page.next_page_token());
    for (const v1::Run& run : page.runs()) {
      std::string result =
          std::format("run {}, cell {}, seed {}: {} {}", run.id(), run.cell_index(), run.seed(),
                      v1::RunState_Name(run.state()), run.value());
      v1::GetRunRequest one;
      one.set_run(run.id());
      const v1::GetRunResponse found = Must(connection.Call(&Sweeps::GetRun, one));
      for (const v1::Attempt& attempt : found.attempts()) {
        ++outcome.endings[v1::AttemptState_Name(attempt.state())];
        if (attempt.resumed_from_step() > 0) ++outcome.resumed_attempts;
        if (attempt.state() != v1::ATTEMPT_STATE_SUCCEEDED) continue;
        if (run.state() == v1::RUN_STATE_PRUNED && !attempt.has_weights()) continue;
        absl::StrAppend(&result, ", a success with the weights ", attempt.weights().sha256());
      }
      outcome.runs.push_back({result, ReadCurves(connection, run)});
    }
  } while (!all.page_token().empty());

  v1::GetReportRequest request;
  request.set_sweep(sweep);
  v1::GetReportResponse report = Must(connection.Call(&Sweeps::GetReport, request));
  report.mutable_sweep()->clear_create_time();
  report.mutable_sweep()->clear_id();
  for (v1::CellSummary& cell : *report.mutable_cells()) {
    for (const std::string_view timing : kTimings) cell.mutable_metrics()->erase(timing);
    cell.clear_cpu_seconds();
  }
  const auto timed =
      std::ranges::remove(*report.mutable_findings(), "wall-clock", &v1::Finding::code);
  report.mutable_findings()->erase(timed.begin(), timed.end());
  // This form sorts its keys, which protobuf's does not.
  outcome.report = nlohmann::json::parse(ToJson(report)).dump(1);
  return outcome;
}

}  // namespace fairsweep
