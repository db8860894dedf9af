#include <algorithm>
#include <exception>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/process/wait.h"
#include "common/wording/cells.h"
#include "server/report/report.h"
#include "server/steering/steering.h"
#include "server/store/database.h"
#include "server/store/reports.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"
#include "server/upkeep/chores.h"

namespace fairsweep::chores {
namespace {

using store::Transaction;

// How often an idle server looks for a report that is due.
constexpr absl::Duration kPeriod = absl::Seconds(1);

// What one snapshot shows of a sweep, less what is stored already.
struct Reading {
  std::optional<v1::Sweep> sweep;  // Unset if the turn has been voided.
  std::optional<SweepWork> work;
  std::optional<Evidence> evidence;
  std::vector<v1::CellSummary> measurements;
};

absl::StatusOr<Reading> Read(Transaction& tx, const store::ReportTurn& turn) {
  Reading reading;
  if (!store::IsCurrent(tx, turn)) return reading;
  const v1::Sweep& sweep = reading.sweep.emplace(store::LoadSweep(tx, turn.sweep_id));
  const int running = sweep.run_counts().running();
  if (!store::IsJudged(tx, turn, sweep)) {
    reading.evidence = store::LoadEvidence(tx, turn.sweep_id);
    reading.measurements = store::LoadMeasurements(tx, turn.sweep_id, sweep.cell_count());
  }
  if (reading.evidence || running > 0) {
    reading.work = store::LoadWork(tx, turn.sweep_id);
  }
  return reading;
}

// The axes that set the sweep's cells apart.
std::vector<std::string> TellingAxes(const Evidence& evidence) {
  std::vector<int> all(evidence.cells.size());
  std::iota(all.begin(), all.end(), 0);
  const std::vector<std::string> axes = AxisNames(evidence.spec);
  return all.size() > 1 ? VaryingAxes(evidence.cells, all, axes) : axes;
}

absl::StatusOr<double> ExpectedSteps(Evidence& evidence, const SweepWork& work) {
  if (!evidence.may_grow) return 0;
  ASSIGN_OR_RETURN(const auto comparisons, PrepareComparisons(evidence));
  const std::vector<double> runs = ExpectedRuns(evidence, comparisons);
  double steps = 0;
  for (size_t i = 0; i < std::min(runs.size(), work.cells.size()); ++i) {
    steps += std::max(runs[i] * work.cells[i].run_steps, work.cells[i].total_steps);
  }
  return steps;
}

// It catches what judging throws, or one sweep would end every server in turn.
absl::Status Refresh(store::Database& database, const store::ReportTurn& turn) try {
  const store::Stopwatch stopwatch;
  ASSIGN_OR_RETURN(Reading reading, database.Read([&](Transaction& tx) { return Read(tx, turn); }));
  if (!reading.sweep) return absl::OkStatus();
  const v1::Sweep& sweep = *reading.sweep;
  std::optional<v1::GetReportResponse> report;
  v1::GetReportResponse headlines;
  std::vector<std::string> labels;
  std::optional<double> expected_steps;
  if (reading.evidence && reading.work) {
    ASSIGN_OR_RETURN(report, MakeReport(sweep, *reading.evidence, std::move(reading.measurements)));
    const std::vector<std::string> axes = TellingAxes(*reading.evidence);
    headlines = HeadlinesOf(*report, axes);
    for (const v1::Cell& cell : reading.evidence->cells) labels.push_back(DescribeCell(cell, axes));
    ASSIGN_OR_RETURN(expected_steps, ExpectedSteps(*reading.evidence, *reading.work));
    reading.work->expected_steps = expected_steps;
  }
  std::optional<Forecast> forecast;
  if (reading.work) {
    forecast =
        MakeForecast(*reading.work, sweep.run_counts().running(), sweep.run_counts().queued());
  }
  // However many servers there are, one sweep takes a few percent of one connection.
  const absl::Duration rest =
      std::clamp(50 * stopwatch.Elapsed(), absl::Seconds(2), absl::Minutes(15));
  return database.Write([&](Transaction& tx) {
    if (store::EndReportTurn(tx, turn, sweep, forecast, expected_steps, rest) && report) {
      store::SaveJudgement(tx, turn, *report, headlines, labels);
    }
    return absl::OkStatus();
  });
} catch (const std::exception& error) {
  return absl::InternalError(error.what());
}

// Returns whether any was due.
absl::StatusOr<bool> RefreshNext(store::Database& database) {
  ASSIGN_OR_RETURN(
      const auto turn,
      database.Write([](Transaction& tx) -> absl::StatusOr<std::optional<store::ReportTurn>> {
        return store::TakeReportTurn(tx);
      }));
  if (!turn) return false;
  const absl::Status status = Refresh(database, *turn);
  if (status.ok()) return true;
  return absl::Status(status.code(), absl::StrCat("cannot store the report of sweep ",
                                                  turn->sweep_id, ": ", status.message()));
}

}  // namespace

void StoreReports(const std::stop_token& stop, store::Database& database) {
  const auto expire = [](Transaction& tx) {
    store::ExpireOtherReleases(tx);
    return absl::OkStatus();
  };
  while (!database.Write(expire).ok() && SleepFor(kPeriod, stop)) {
  }
  absl::Duration rest = kPeriod;
  while (SleepFor(rest, stop)) {
    const store::Stopwatch stopwatch;
    const absl::StatusOr<bool> was_due = RefreshNext(database);
    LogUnlessOutage(was_due.status());
    rest =
        was_due.value_or(false) ? stopwatch.Rest(absl::ZeroDuration(), absl::Seconds(30)) : kPeriod;
  }
}

}  // namespace fairsweep::chores
