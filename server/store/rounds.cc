#include "server/store/rounds.h"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "common/base/status_macros.h"
#include "common/planning/rounds.h"
#include "common/planning/trials.h"
#include "common/rpc/protocol.h"
#include "server/store/checkpoints.h"
#include "server/store/columns.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kSaveTunedRuns{"save_tuned_runs", R"sql(
  INSERT INTO tuned_runs SELECT * FROM jsonb_populate_recordset(
    jsonb_populate_record(NULL::tuned_runs, jsonb_build_object('sweep_id', $1::bigint)), $2)
  ON CONFLICT (sweep_id, cell_index, seed_index) DO UPDATE
  SET (trial, axes, parameters, steps, config, rung_number, scores) = (
    excluded.trial, excluded.axes, excluded.parameters, excluded.steps, excluded.config,
    excluded.rung_number, excluded.scores))sql"};

constexpr Query kStopTrials{"stop_trials", R"sql(
  WITH ranked AS (
    UPDATE tuned_runs t SET (rung_number, scores) = (stop.rung_number, stop.scores)
    FROM jsonb_to_recordset($2) AS stop(cell_index integer, seed_index integer, state text,
                                        rung_number integer, scores double precision[])
    WHERE (t.sweep_id, t.cell_index, t.seed_index) = ($1, stop.cell_index, stop.seed_index)
    RETURNING stop.*, (t.config #>> ARRAY['rungs', 'steps', stop.rung_number::text])::bigint AS rung)
  UPDATE sweep_runs m SET (state, rung) = (ranked.state, ranked.rung) FROM ranked
  WHERE (m.sweep_id, m.cell_index, m.seed_index) = ($1, ranked.cell_index, ranked.seed_index))sql"};

constexpr Query kUnwantedTrials{"unwanted_trials", R"sql(
  WITH unwanted AS (
    SELECT id FROM runs r WHERE id = ANY($1::bigint[]) AND live_attempt_id IS NULL AND (
      SELECT bool_and(state || '' IN ('pruned', 'diverged')) FROM sweep_runs WHERE run_id = r.id)),
  gone AS (
    DELETE FROM weights WHERE attempt_id = ANY(ARRAY(
      SELECT id FROM attempts WHERE run_id = ANY(ARRAY(SELECT id FROM unwanted)))))
  SELECT id FROM unwanted)sql"};

// Curves are read only for the trials that have yet to be ranked by them.
constexpr Query kLoadTrials{"load_trials", R"sql(
  SELECT cell_index, t.round, t.trial, t.axes, t.rung_number, m.state, t.steps,
         to_json(t.scores || CASE
           WHEN m.state IN ('halted', 'succeeded', 'diverged', 'failed') AND cardinality(t.scores) < 2
           THEN (scores_at_rungs(m.attempt_id, t.config -> 'rungs', s.takes_best, s.maximizes))[
             cardinality(t.scores) + 1 : CASE m.state WHEN 'halted' THEN t.rung_number + 1 ELSE 2 END]
           END),
         result.value, m.attempt_id IN (SELECT id FROM attempts WHERE replaces IS NOT NULL),
         result.last_step, result.best_step, result.first_rung_step
  FROM tuned_runs t
  JOIN counted_runs m USING (sweep_id, cell_index, seed_index)
  JOIN sweeps s ON s.id = $1
  LEFT JOIN LATERAL (
    SELECT value, last_step, best_step, step_at_rung(m.attempt_id, t.config, 0) AS first_rung_step
    FROM attempt_results WHERE m.state = 'succeeded' AND (sweep_id, attempt_id) = ($1, m.attempt_id)
    LIMIT 1) result ON true
  WHERE t.sweep_id = $1 AND t.phase = 'tuning'
  ORDER BY cell_index, seed_index)sql"};

// The queue takes runs in this order, so a round is finished before later ones get further.
int SeedIndexOf(const v1::Tuning& tuning, int round, int position) {
  return (round - 1) * (tuning.trials() + tuning.seeds()) + position;
}

}  // namespace

absl::StatusOr<RoundRuns> PlanRoundRuns(const Evidence& evidence, const Actions& actions) {
  const v1::Tuning& tuning = evidence.spec.tuning();
  RoundRuns planned{.runs = {.device = evidence.spec.scheduling().device()}};
  ASSIGN_OR_RETURN(const TrialPlanner planner, TrialPlanner::For(evidence.spec));
  // Seed 0 makes it the trial itself.
  const auto add = [&](const TrialOrder& order, const Configuration& made, int seed) {
    const Trial& trial = order.trial;
    const nlohmann::json& config = seed == 0 ? made.trial_config : made.config;
    const int index =
        SeedIndexOf(tuning, order.round, (seed == 0 ? trial.number : tuning.trials() + seed) - 1);
    const int rung = seed == 0 ? trial.rung : kLastStep;
    planned.runs.Add(order.cell, config, {{SeedOfRound(tuning, order.round, seed)}}, index,
                     made.StepOf(rung));
    // The cell's config has the list of shipped files, which may be long.
    nlohmann::json own = config;
    own.erase("files");
    planned.rows.push_back({{"cell_index", order.cell},
                            {"seed_index", index},
                            {"phase", seed == 0 ? kTuningPhase : kConfirmingPhase},
                            {"round", order.round},
                            {"trial", trial.number},
                            {"axes", AxesOf(evidence.cells[order.cell].ranges(), trial.point)},
                            {"parameters", made.cell.parameters()},
                            {"steps", made.cell.steps()},
                            {"config", std::move(own)},
                            {"rung_number", rung},
                            {"scores", seed == 0 ? trial.scores : std::vector<double>()}});
  };
  for (const TrialOrder& order : actions.trained) {
    ASSIGN_OR_RETURN(const Configuration made,
                     planner.Plan(evidence.cells[order.cell], order.trial.point));
    add(order, made, 0);
  }
  for (const TrialOrder& order : actions.picked) {
    ASSIGN_OR_RETURN(const Configuration made,
                     planner.Plan(evidence.cells[order.cell], order.trial.point));
    for (int seed = 1; seed <= tuning.seeds(); ++seed) add(order, made, seed);
  }
  return planned;
}

void SaveRoundRuns(Transaction& tx, int64_t sweep_id, std::span<const nlohmann::json> rows) {
  constexpr size_t kRowsPerStatement = 1000;
  for (size_t first = 0; first < rows.size(); first += kRowsPerStatement) {
    const auto some = rows.subspan(first, std::min(kRowsPerStatement, rows.size() - first));
    tx.Run(kSaveTunedRuns, sweep_id, nlohmann::json(std::vector(some.begin(), some.end())).dump());
  }
}

void StopTrials(Transaction& tx, int64_t sweep_id, const v1::Tuning& tuning,
                std::span<const TrialOrder> orders, const RunRequest& promoted) {
  if (orders.empty()) return;
  nlohmann::json rows;
  std::vector<int> cells = promoted.cell_indexes;
  std::vector<int> seeds = promoted.seed_indexes;
  for (const auto& [cell, round, trial] : orders) {
    cells.push_back(cell);
    seeds.push_back(SeedIndexOf(tuning, round, trial.number - 1));
    rows.push_back({{"cell_index", cell},
                    {"seed_index", seeds.back()},
                    {"state", ToColumn(trial.state)},
                    {"rung_number", trial.rung},
                    {"scores", trial.scores}});
  }
  LockRunsAt(tx, sweep_id, cells, seeds);
  cells.erase(cells.begin(), cells.begin() + promoted.size());
  seeds.erase(seeds.begin(), seeds.begin() + promoted.size());
  const std::vector<int64_t> runs = LockRunsAt(tx, sweep_id, cells, seeds);
  tx.Run(kStopTrials, sweep_id, rows.dump());
  const auto unwanted = tx.Column<int64_t>(kUnwantedTrials, runs);
  DropCheckpoints(tx, unwanted);
  EvictStarts(tx, StartsOf(tx, unwanted));
}

std::vector<std::vector<Round>> LoadTrials(Transaction& tx, int64_t sweep_id,
                                           std::span<const v1::Cell> cells) {
  std::vector<std::vector<Round>> rounds(cells.size());
  for (const auto row : tx.Run(kLoadTrials, sweep_id)) {
    const auto cell = row[0].as<size_t>();
    absl::StatusOr<TunedPoint> point =
        PointOf(cells[cell].ranges(), nlohmann::json::parse(row[3].view()));
    if (!point.ok()) throw std::runtime_error(std::string(point.status().message()));
    rounds[cell].resize(row[1].as<size_t>());
    rounds[cell].back().trials.push_back({.number = row[2].as<int>(),
                                          .point = *std::move(point),
                                          .rung = row[4].as<int>(),
                                          .scores = nlohmann::json::parse(row[7].view()),
                                          .state = FromColumn<v1::RunState>(row[5]),
                                          .value = row[8].as<double>(0),
                                          .steps = row[6].as<int64_t>(),
                                          .replaced = row[9].as<bool>(false),
                                          .last_step = row[10].as<int64_t>(0),
                                          .best_step = row[11].as<int64_t>(0),
                                          .first_rung_step = row[12].as<std::optional<int64_t>>()});
  }
  return rounds;
}

}  // namespace fairsweep::store
