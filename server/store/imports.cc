
#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/text.h"
#include "common/planning/goals.h"
#include "common/planning/rounds.h"
#include "common/planning/seeds.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "server/store/columns.h"
#include "server/store/rounds.h"
#include "server/store/sweeps.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kMark{"mark_imported", R"sql(
  UPDATE sweeps SET imported = true, run_count = $2 WHERE id = $1)sql"};

// Ids are drawn first, so that no step has to join the rows of another.
constexpr Query kInsertRuns{"insert_imported_runs", R"sql(
  WITH given AS MATERIALIZED (
    SELECT *, nextval(pg_get_serial_sequence('runs', 'id')) AS run_id,
           CASE WHEN state <> 'cancelled' THEN nextval(pg_get_serial_sequence('attempts', 'id')) END
             AS attempt_id
    FROM jsonb_to_recordset($2) AS (hash text, cell_index integer, seed_index integer, seed bigint,
                                    state text, error text, device_kind text,
                                    numerics_version integer, metrics jsonb, replaces jsonb,
                                    last_step bigint, best_value double precision, best_step bigint,
                                    kernels text, revision jsonb, unlike text, attempt_state text)
  ), new_runs AS (
    INSERT INTO runs (id, hash, numerics_version, attempt_count) OVERRIDING SYSTEM VALUE
    SELECT run_id, hash, numerics_version, (attempt_id IS NOT NULL)::integer FROM given
  ), new_attempts AS (
    INSERT INTO attempts (id, run_id, number, slot, claim, device_kind, device_name, trained_on,
                          state, error, lease_expires_at, ended_at, replaces, kernels, revision)
    OVERRIDING SYSTEM VALUE
    SELECT attempt_id, run_id, 1, 0, '', device_kind, '', device_kind, attempt_state, error, now(),
           now(), replaces, kernels, revision
    FROM given WHERE attempt_id IS NOT NULL
  ), reported AS (
    SELECT attempt_id, key AS name, last_step AS step, value::double precision AS value,
           coalesce(CASE WHEN key = $3 THEN best_value END, value::double precision) AS best,
           CASE WHEN key = $3 AND best_value IS NOT NULL THEN best_step ELSE last_step END AS best_step
    FROM given, jsonb_each_text(metrics) WHERE attempt_id IS NOT NULL
  ), points AS (
    INSERT INTO metric_points (attempt_id, name, step, value)
    SELECT attempt_id, name, step, value FROM reported
  ), latest AS (
    INSERT INTO latest_metrics (attempt_id, name, step, value, lowest, lowest_step, highest,
                                highest_step)
    SELECT attempt_id, name, step, value, best, best_step, best, best_step FROM reported
  )
  INSERT INTO sweep_runs (sweep_id, cell_index, seed_index, seed, run_id, state, attempt_id, unlike)
  SELECT $1, cell_index, seed_index, seed, run_id, state, attempt_id, nullif(unlike, '') FROM given)sql"};

v1::RunState StateToStore(const v1::Run& run) {
  if (!IsFinal(run.state())) {
    return v1::RUN_STATE_CANCELLED;
  }
  const bool blew_up = run.state() == v1::RUN_STATE_SUCCEEDED && !IsOrdinary(run.value());
  return blew_up ? v1::RUN_STATE_DIVERGED : run.state();
}

nlohmann::json ToRow(const v1::Run& run, const v1::Judging& judging) {
  std::map<std::string, double> metrics(run.metrics().begin(), run.metrics().end());
  if (run.state() == v1::RUN_STATE_SUCCEEDED) metrics[judging.metric()] = run.value();
  std::erase_if(metrics, [](const auto& entry) { return !std::isfinite(entry.second); });
  nlohmann::json row = {
      {"cell_index", run.cell_index()},
      {"seed", run.seed()},
      {"state", ToColumn(StateToStore(run))},
      {"attempt_state",
       run.state() == v1::RUN_STATE_PRUNED ? "halted" : ToColumn(StateToStore(run))},
      {"error", ToStorableText(run.error(), kMaxErrorBytes)},
      {"device_kind", run.hardware().device_kind()},
      {"numerics_version", run.hardware().numerics_version()},
      {"kernels", ToStorableText(run.hardware().kernels(), kMaxMetricNameBytes)},
      {"unlike", ToStorableText(run.unlike(), kMaxErrorBytes)},
      {"metrics", metrics},
      {"last_step", run.last_step()},
      {"best_step", run.best_step()}};
  if (run.has_best_value() && IsOrdinary(run.best_value())) {
    row["best_value"] = judging.result() == v1::RESULT_POINT_BEST ? run.value() : run.best_value();
  }
  if (run.has_replaced()) row["replaces"] = nlohmann::json::parse(ToJson(run.replaced()));
  if (!run.revision().commit().empty() && IsHex(run.revision().commit())) {
    row["revision"] = nlohmann::json::parse(ToJson(run.revision()));
  }
  return row;
}

nlohmann::json ToTunedRow(const v1::Run& run, const v1::Cell& cell, int seed_index) {
  Axes tuned;
  for (const v1::Range& range : cell.ranges()) tuned[range.name()] = run.axes().at(range.name());
  nlohmann::json config = nlohmann::json::object();
  if (run.has_first_rung_step()) config["reported"].push_back(run.first_rung_step());
  const bool is_pruned = run.state() == v1::RUN_STATE_PRUNED;
  return {{"cell_index", run.cell_index()},
          {"seed_index", seed_index},
          {"phase", run.phase()},
          {"round", run.round()},
          {"trial", run.trial()},
          {"axes", tuned},
          {"parameters", run.parameters()},
          {"steps", run.steps()},
          {"config", config},
          {"rung_number", is_pruned ? run.rung_values_size() - 1 : kLastStep},
          {"scores", std::vector(run.rung_values().begin(), run.rung_values().end())}};
}

}  // namespace

int64_t InsertImport(Transaction& tx, const Plan& plan, const v1::ImportResultsRequest& request) {
  constexpr size_t kRunsPerStatement = 5000;
  const int64_t id =
      InsertSweep(tx, plan, std::max(request.look_count(), PlannedLookCount(plan.spec)));
  tx.Run(kMark, id, request.runs_size());
  std::vector<int> seed_counts(plan.cells.size());
  nlohmann::json rows;
  std::vector<nlohmann::json> tuned_rows;
  for (int i = 0; i < request.runs_size(); ++i) {
    const v1::Run& run = request.runs(i);
    rows.push_back(ToRow(run, plan.spec.judging()));
    const int seed_index = seed_counts[run.cell_index()]++;
    rows.back()["seed_index"] = seed_index;
    if (IsTuned(plan.spec)) {
      tuned_rows.push_back(ToTunedRow(run, plan.cells[run.cell_index()], seed_index));
    }
    // No trained run has this hash, so no sweep ever takes the result for its own.
    rows.back()["hash"] = Sha256Hex(absl::StrCat("fairsweep import ", id, " ", i));
    if (rows.size() == kRunsPerStatement || i + 1 == request.runs_size()) {
      tx.Run(kInsertRuns, id, rows.dump(), plan.spec.judging().metric());
      rows.clear();
    }
  }
  SaveRoundRuns(tx, id, tuned_rows);
  return id;
}

}  // namespace fairsweep::store
