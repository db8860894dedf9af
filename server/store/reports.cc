#include "server/store/reports.h"

#include <nlohmann/json.hpp>

#include "absl/functional/function_ref.h"
#include "common/base/version.h"
#include "common/planning/comparison.h"
#include "common/rpc/convert.h"
#include "server/store/columns.h"
#include "server/store/sweeps.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

using nlohmann::json;

constexpr Query kExpire{"expire_report", R"sql(
  INSERT INTO reports AS old (sweep_id) VALUES ($1)
  ON CONFLICT (sweep_id) DO UPDATE
  SET due_at = least(old.due_at, now()), revision = old.revision + 1, tries = 0, judged = false)sql"};

constexpr Query kTake{"take_report_turn", R"sql(
  UPDATE reports
  SET revision = revision + 1, tries = tries + 1,
      due_at = now() + interval '30 seconds' * 2 ^ least(tries, 8)
  WHERE sweep_id = (SELECT sweep_id FROM reports WHERE due_at <= now()
                    ORDER BY due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
  RETURNING sweep_id, revision)sql"};

// A large sweep's last verdicts do not wait for its rest to be over.
constexpr Query kHasten{"hasten_ended_reports", R"sql(
  UPDATE reports r SET due_at = now()
  WHERE due_at > now() AND tries = 0
    AND NOT (SELECT steering FROM sweeps WHERE id = r.sweep_id)
    AND (SELECT true FROM sweep_runs WHERE state IN ('queued', 'running') AND sweep_id = r.sweep_id
         LIMIT 1) IS NULL)sql"};

constexpr Query kIsCurrent{"report_turn_is_current", R"sql(
  SELECT FROM reports WHERE sweep_id = $1 AND revision = $2)sql"};

// Short of a change to the sweep, runs that have ended stay so. Equal counts mean equal results.
constexpr Query kIsJudged{"report_is_judged", R"sql(
  SELECT FROM reports WHERE sweep_id = $1 AND judged
    AND (state, total, queued, running, halted, pruned) = ($2, $3, $4, $5, $6, $7))sql"};

// The longer a sweep has stood still, the less often it is looked at.
constexpr Query kEndReportTurn{"end_report_turn", R"sql(
  UPDATE reports
  SET tries = 0, judged = true, state = $3,
      (total, queued, running, succeeded, diverged, failed, cancelled) = ($4, $5, $6, $7, $8, $9, $10),
      (halted, pruned) = ($14, $15),
    expected_steps = coalesce($16, expected_steps), most_running = greatest(most_running, $6),
      progress = coalesce($11::double precision, progress), time_left = make_interval(secs => $12),
      updated_at = CASE WHEN $11 IS NULL THEN updated_at ELSE now() END,
      due_at = CASE WHEN $3::text IN ('active', 'paused') THEN clock_timestamp() + greatest(
        make_interval(secs => $13),
        CASE WHEN $11 IS NULL THEN least((now() - updated_at) / 10, interval '30 seconds') END) END
  WHERE sweep_id = $1 AND revision = $2)sql"};

constexpr Query kClear{"clear_judgement", R"sql(
  WITH cells AS (DELETE FROM report_cells WHERE sweep_id = $1),
       verdicts AS (DELETE FROM report_verdicts WHERE sweep_id = $1),
       rounds AS (DELETE FROM report_rounds WHERE sweep_id = $1)
  DELETE FROM report_findings WHERE sweep_id = $1)sql"};
constexpr Query kAddCells{"add_report_cells", R"sql(
  INSERT INTO report_cells SELECT * FROM json_populate_recordset(NULL::report_cells, $1))sql"};
constexpr Query kAddRounds{"add_report_rounds", R"sql(
  INSERT INTO report_rounds SELECT * FROM json_populate_recordset(NULL::report_rounds, $1))sql"};

constexpr Query kAddVerdicts{"add_report_verdicts", R"sql(
  INSERT INTO report_verdicts SELECT * FROM json_populate_recordset(NULL::report_verdicts, $1))sql"};
constexpr Query kAddFindings{"add_report_findings", R"sql(
  INSERT INTO report_findings SELECT * FROM json_populate_recordset(NULL::report_findings, $1))sql"};

constexpr Query kSaveCopy{"save_report_copy", R"sql(
  INSERT INTO report_copies
  SELECT sweep_id, $2, $3, $4, $5, $6, ARRAY[total, queued, running] FROM reports WHERE sweep_id = $1
  ON CONFLICT (sweep_id) DO UPDATE
  SET (revision, release, verdict_count, headlines, whole, counts) =
      ($2, $3, $4, $5, $6, excluded.counts))sql"};

constexpr Query kExpireOthers{"expire_other_releases", R"sql(
  UPDATE reports SET due_at = now(), judged = false, revision = revision + 1
  WHERE sweep_id IN (SELECT sweep_id FROM report_copies WHERE release <> $1))sql"};

constexpr Query kStoredStanding{"stored_standing", R"sql(
  SELECT progress, extract(epoch FROM time_left) AS seconds_left, c.revision, verdict_count,
         headlines
  FROM reports r LEFT JOIN report_copies c
    ON c.sweep_id = $1 AND judged AND release = $2 AND counts = ARRAY[total, queued, running]
  WHERE r.sweep_id = $1)sql"};

constexpr Query kStoredReport{"stored_report", R"sql(
  SELECT whole FROM report_copies JOIN reports USING (sweep_id)
  WHERE sweep_id = $1 AND judged AND release = $2 AND counts = ARRAY[total, queued, running])sql"};

v1::GetReportResponse ToReport(const pqxx::field_ref& field) {
  const auto bytes = field.as<pqxx::bytes>();
  v1::GetReportResponse report;
  if (!report.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw std::runtime_error("a stored report cannot be read");
  }
  return report;
}

// JSON has no number that is not finite, so those become NULL too.
json NullUnless(bool is_set, double value) { return is_set ? json(value) : json(); }

json ToRow(const v1::CellSummary& cell, const std::string& label) {
  return {{"cell_index", cell.index()},
          {"label", label},
          {"total", cell.run_counts().total()},
          {"running", cell.run_counts().running()},
          {"succeeded", cell.n()},
          {"diverged", cell.run_counts().diverged()},
          {"failed", cell.run_counts().failed()},
          {"mean", NullUnless(cell.has_mean(), cell.mean())},
          {"sd", NullUnless(cell.has_sd(), cell.sd())},
          {"interval_low", NullUnless(cell.has_interval(), cell.interval().low())},
          {"interval_high", NullUnless(cell.has_interval(), cell.interval().high())}};
}

json ToRow(const v1::Verdict& verdict, int index) {
  return {
      {"verdict_index", index},
      {"summary", verdict.summary()},
      {"outcome", ToColumn(verdict.outcome())},
      {"provisional", verdict.provisional()},
      {"rounds", verdict.has_rounds() ? json(verdict.rounds()) : json()},
      {"metric", verdict.metric()},
      {"across", verdict.has_overall() ? json(verdict.across()) : json()},
      {"candidate_cell", verdict.candidate_cell()},
      {"baseline_cell", verdict.baseline_cell()},
      {"delta", NullUnless(verdict.has_delta(), verdict.delta())},
      {"relative_delta", NullUnless(verdict.has_relative_delta(), verdict.relative_delta())},
      {"interval_low", NullUnless(verdict.has_interval(), verdict.interval().low())},
      {"interval_high", NullUnless(verdict.has_interval(), verdict.interval().high())},
      {"adjusted_p_value", NullUnless(verdict.has_adjusted_p_value(), verdict.adjusted_p_value())}};
}

json ToRow(const v1::RoundSummary& round, int cell, const std::string& metric) {
  const auto score = round.scores().find(metric);
  return {
      {"cell_index", cell},
      {"round", round.number()},
      {"state", ToColumn(round.state())},
      {"trials", round.trial_counts().total()},
      {"pruned", round.trial_counts().pruned()},
      {"pick", round.trial() > 0 ? json(Axes(round.pick().begin(), round.pick().end())) : json()},
      {"trial_value", NullUnless(round.has_trial_value(), round.trial_value())},
      {"score", score != round.scores().end() ? json(score->second) : json()}};
}

json ToRow(const v1::Finding& finding, int index) {
  return {{"finding_index", index},
          {"code", finding.code()},
          {"message", finding.message()},
          {"remedy", finding.remedy()}};
}

void AddRows(Transaction& tx, const Query& query, int64_t sweep_id, int count,
             absl::FunctionRef<json(int)> row) {
  constexpr size_t kRowsPerStatement = 2000;
  json rows;
  for (int i = 0; i < count; ++i) {
    rows.push_back(row(i));
    rows.back()["sweep_id"] = sweep_id;
    if (rows.size() == kRowsPerStatement || i + 1 == count) {
      tx.Run(query, rows.dump());
      rows.clear();
    }
  }
}

}  // namespace

void ExpireReport(Transaction& tx, int64_t sweep_id) { tx.Run(kExpire, sweep_id); }

std::optional<ReportTurn> TakeReportTurn(Transaction& tx) {
  tx.Run(kHasten);
  const pqxx::result taken = tx.Run(kTake);
  if (taken.empty()) return std::nullopt;
  return ReportTurn{taken[0]["sweep_id"].as<int64_t>(), taken[0]["revision"].as<int64_t>()};
}

bool IsCurrent(Transaction& tx, const ReportTurn& turn) {
  return !tx.Run(kIsCurrent, turn.sweep_id, turn.revision).empty();
}

bool IsJudged(Transaction& tx, const ReportTurn& turn, const v1::Sweep& sweep) {
  const v1::RunCounts& runs = sweep.run_counts();
  return !tx.Run(kIsJudged, turn.sweep_id, ToColumn(sweep.state()), runs.total(), runs.queued(),
                 runs.running(), runs.halted(), runs.pruned())
              .empty();
}

bool EndReportTurn(Transaction& tx, const ReportTurn& turn, const v1::Sweep& sweep,
                   const std::optional<Forecast>& forecast, std::optional<double> expected_steps,
                   absl::Duration rest) {
  std::optional<double> progress;
  std::optional<double> seconds_left;
  if (forecast) progress = forecast->progress;
  if (forecast && forecast->time_left) seconds_left = absl::ToDoubleSeconds(*forecast->time_left);
  const v1::RunCounts& runs = sweep.run_counts();
  return tx.Run(kEndReportTurn, turn.sweep_id, turn.revision, ToColumn(sweep.state()), runs.total(),
                runs.queued(), runs.running(), runs.succeeded(), runs.diverged(), runs.failed(),
                runs.cancelled(), progress, seconds_left, absl::ToDoubleSeconds(rest),
                runs.halted(), runs.pruned(), expected_steps)
             .affected_rows() > 0;
}

void SaveJudgement(Transaction& tx, const ReportTurn& turn, const v1::GetReportResponse& report,
                   const v1::GetReportResponse& headlines, std::span<const std::string> labels) {
  const int64_t id = turn.sweep_id;
  const std::string cut = headlines.SerializeAsString();
  const std::string whole = report.SerializeAsString();
  tx.Run(kSaveCopy, id, turn.revision, Version(), report.verdicts_size(), pqxx::binary_cast(cut),
         pqxx::binary_cast(whole));
  tx.Run(kClear, id);
  AddRows(tx, kAddCells, id, report.cells_size(),
          [&](int i) { return ToRow(report.cells(i), labels[i]); });
  std::vector<json> rounds;
  for (const v1::CellSummary& cell : report.cells()) {
    for (const v1::RoundSummary& round : cell.rounds()) {
      rounds.push_back(ToRow(round, cell.index(), report.judging().metric()));
    }
  }
  AddRows(tx, kAddRounds, id, static_cast<int>(rounds.size()), [&](int i) { return rounds[i]; });
  AddRows(tx, kAddVerdicts, id, report.verdicts_size(),
          [&](int i) { return ToRow(report.verdicts(i), i); });
  AddRows(tx, kAddFindings, id, report.findings_size(),
          [&](int i) { return ToRow(report.findings(i), i); });
}

void ExpireOtherReleases(Transaction& tx) { tx.Run(kExpireOthers, Version()); }

v1::Standing LoadStanding(Transaction& tx, int64_t sweep_id) {
  v1::Standing standing;
  *standing.mutable_sweep() = LoadSweep(tx, sweep_id);
  for (const auto row : tx.Run(kStoredStanding, sweep_id, Version())) {
    if (!row["progress"].is_null()) standing.set_progress(row["progress"].as<double>());
    if (!row["seconds_left"].is_null()) {
      *standing.mutable_time_left() =
          ToProto(absl::Seconds(std::ceil(row["seconds_left"].as<double>())));
    }
    if (row["headlines"].is_null()) continue;
    *standing.mutable_headlines() = ToReport(row["headlines"]);
    standing.set_verdict_count(row["verdict_count"].as<int>());
    standing.set_report_number(row["revision"].as<int64_t>());
  }
  return standing;
}

std::optional<v1::GetReportResponse> LoadStoredReport(Transaction& tx, int64_t sweep_id) {
  const pqxx::result rows = tx.Run(kStoredReport, sweep_id, Version());
  return rows.empty() ? std::nullopt : std::optional(ToReport(rows[0][0]));
}

}  // namespace fairsweep::store
