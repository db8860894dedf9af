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
  std::optional<Forecast> forecast;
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
    reading.forecast = MakeForecast(store::LoadWork(tx, turn.sweep_id), running);
  }
  return reading;
}

// Names each cell by the axes that set it apart.
std::vector<std::string> LabelCells(const Evidence& evidence) {
  std::vector<int> all(evidence.cells.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::string> axes = AxisNames(evidence.spec);
  if (all.size() > 1) axes = VaryingAxes(evidence.cells, all, axes);
  std::vector<std::string> labels;
  labels.reserve(all.size());
  for (const v1::Cell& cell : evidence.cells) labels.push_back(DescribeCell(cell, axes));
  return labels;
}

// It catches what judging throws, or one sweep would end every server in turn.
absl::Status Refresh(store::Database& database, const store::ReportTurn& turn) try {
  const store::Stopwatch stopwatch;
  ASSIGN_OR_RETURN(Reading reading, database.Read([&](Transaction& tx) { return Read(tx, turn); }));
  if (!reading.sweep) return absl::OkStatus();
  const v1::Sweep& sweep = *reading.sweep;
  std::optional<v1::GetReportResponse> report;
  std::vector<std::string> labels;
  if (reading.evidence) {
    ASSIGN_OR_RETURN(report, MakeReport(sweep, *reading.evidence, std::move(reading.measurements)));
    labels = LabelCells(*reading.evidence);
  }
  // However many servers there are, one sweep takes a few percent of one connection.
  const absl::Duration rest =
      std::clamp(50 * stopwatch.Elapsed(), absl::Seconds(2), absl::Minutes(15));
  return database.Write([&](Transaction& tx) {
    if (store::EndReportTurn(tx, turn, sweep, reading.forecast, rest) && report) {
      store::SaveJudgement(tx, turn, *report, labels);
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
