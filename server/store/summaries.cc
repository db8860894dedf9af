#include "server/store/summaries.h"

#include "common/planning/rounds.h"
#include "server/store/columns.h"
#include "server/store/rounds.h"
#include "server/store/sweeps.h"
#include "server/store/transaction.h"
#include "server/verdicts/paired_rounds.h"

namespace fairsweep::store {
namespace {

constexpr Query kResults{"load_results", R"sql(
  SELECT cell_index, seed, state, value, round, trial, last_step, best_value, best_step, replaced,
         final_step
  FROM results WHERE sweep_id = $1 AND phase IS DISTINCT FROM 'tuning'
  ORDER BY cell_index, seed_index)sql"};

// A success that lacks the metric has failed as far as that claim goes.
constexpr Query kOtherResults{"load_other_results", R"sql(
  SELECT m.cell_index, m.seed,
         CASE WHEN m.state = 'succeeded' AND v.value IS NULL THEN 'failed' ELSE m.state END, v.value, t.round, t.trial
  FROM counted_runs m
  LEFT JOIN tuned_runs t USING (sweep_id, cell_index, seed_index)
  LEFT JOIN LATERAL (
    SELECT value FROM attempt_metrics WHERE (sweep_id, attempt_id, name) = ($1, m.attempt_id, $2)
    LIMIT 1) v ON true
  WHERE m.sweep_id = $1 AND t.phase IS DISTINCT FROM 'tuning'
  ORDER BY m.cell_index, m.seed_index)sql"};

constexpr Query kStanding{"load_standing",
                          "SELECT look_count, steering, imported FROM sweeps WHERE id = $1"};

constexpr Query kMetrics{"load_metric_summaries", R"sql(
  SELECT m.cell_index, v.name, count(*), avg(v.value ORDER BY m.seed_index),
         stddev_samp(v.value ORDER BY m.seed_index)
  FROM counted_runs m JOIN attempt_metrics v USING (sweep_id, attempt_id)
  WHERE m.sweep_id = $1 AND m.state = 'succeeded' AND state_for(v.value) = 'succeeded'
    AND NOT EXISTS (
      SELECT FROM tuned_runs
      WHERE (sweep_id, cell_index, seed_index, phase) = ($1, m.cell_index, m.seed_index, 'tuning'))
  GROUP BY m.cell_index, v.name)sql"};

constexpr Query kCpuSeconds{"load_cpu_seconds", R"sql(
  SELECT m.cell_index, 'cpu_seconds', count(*), avg(a.cpu_seconds ORDER BY m.seed_index),
         stddev_samp(a.cpu_seconds ORDER BY m.seed_index)
  FROM sweep_runs m JOIN attempts a ON a.id = m.attempt_id
  WHERE m.sweep_id = $1 AND (SELECT has_commands FROM sweeps WHERE id = $1)
    AND m.state = 'succeeded' AND a.cpu_seconds > 0 AND a.resumed_at_step IS NULL
    AND NOT EXISTS (
      SELECT FROM tuned_runs
      WHERE (sweep_id, cell_index, seed_index, phase) = ($1, m.cell_index, m.seed_index, 'tuning'))
  GROUP BY m.cell_index)sql"};

constexpr Query kHardware{"load_hardware", R"sql(
  SELECT DISTINCT m.cell_index, a.trained_on, r.numerics_version, a.kernels
  FROM sweep_runs m JOIN attempts a ON a.id = m.attempt_id JOIN runs r ON r.id = m.run_id
  WHERE m.sweep_id = $1 AND m.state = 'succeeded' AND a.trained_on <> '' ORDER BY 1, 2, 3, 4)sql"};

constexpr Query kProvenance{"load_provenance", R"sql(
  SELECT m.cell_index, a.revision, m.unlike, count(*)
  FROM sweep_runs m JOIN attempts a ON a.id = m.attempt_id
  WHERE m.sweep_id = $1 AND a.state IN ('succeeded', 'diverged', 'halted')
    AND (a.revision IS NOT NULL OR m.unlike IS NOT NULL) GROUP BY 1, 2, 3 ORDER BY 1, 2, 3)sql"};

constexpr Query kCurves{"load_curves", R"sql(
  WITH seeds AS (
    SELECT m.cell_index, m.attempt_id, max(v.step) OVER (PARTITION BY m.cell_index) AS last_step
    FROM sweep_runs m JOIN latest_metrics v ON v.attempt_id = m.attempt_id AND v.name = $3
    WHERE m.sweep_id = $1 AND m.cell_index = ANY($2::integer[]) AND m.state = 'succeeded'
    AND NOT EXISTS (
      SELECT FROM tuned_runs
      WHERE (sweep_id, cell_index, seed_index, phase) = ($1, m.cell_index, m.seed_index, 'tuning'))
  )
  SELECT cell_index, max(step), avg(value), min(value), max(value)
  FROM seeds CROSS JOIN LATERAL (
    SELECT least(floor(step / (last_step + 1::double precision) * $4), $4 - 1) AS stretch,
           max(step) AS step, avg(value) AS value
    FROM metric_points WHERE attempt_id = seeds.attempt_id AND name = $3
      AND state_for(value) = 'succeeded'
    GROUP BY 1) stretches
  GROUP BY cell_index, stretch ORDER BY cell_index, stretch)sql"};

// A command with no budget has no steps to count, so its run weighs as much as the sweep's average
// other run. One that reports no step is as far along as its time says. A trial counts as far as
// its rung.
constexpr Query kWork{"load_work", R"sql(
  SELECT sum(whole.steps), sum(steps_left), max(steps_left),
         coalesce(nullif(max(coalesce(t.steps, cells.steps)), 0), max(whole.steps)),
         coalesce(sum(timed.steps), 0),
         coalesce(sum(extract(epoch FROM coalesce(a.ended_at, now()) - a.started_at))
                  FILTER (WHERE timed.steps > 0), 0),
         coalesce(max(extract(epoch FROM now() - a.started_at))
                  FILTER (WHERE m.state = 'running' AND guessed.step IS NULL), 0)
  FROM sweep_runs m
  JOIN cells USING (sweep_id, cell_index)
  LEFT JOIN tuned_runs t USING (sweep_id, cell_index, seed_index)
  CROSS JOIN LATERAL (SELECT coalesce(m.rung, t.steps, cells.steps)) c(steps)
  LEFT JOIN attempts a ON a.id = CASE
    WHEN m.state = 'running' THEN (SELECT live_attempt_id FROM runs WHERE id = m.run_id)
    WHEN m.state IN ('succeeded', 'pruned', 'halted') THEN m.attempt_id END
  CROSS JOIN LATERAL (SELECT coalesce(nullif(c.steps, 0)::double precision,
    (SELECT avg(steps) FROM cells WHERE sweep_id = $1 AND steps > 0), 1)) whole(steps)
  CROSS JOIN LATERAL (SELECT CASE
    WHEN m.state IN ('succeeded', 'pruned', 'halted') THEN whole.steps
    WHEN m.state = 'running' AND c.steps > 0 THEN
      (SELECT nullif(max(step), 0) FROM latest_metrics WHERE attempt_id = a.id) END) done(step)
  CROSS JOIN LATERAL (SELECT CASE WHEN done.step IS NOT NULL THEN
    greatest(done.step - CASE WHEN c.steps > 0 THEN coalesce(a.resumed_at_step, 0) ELSE 0 END, 0)
    END) timed(steps)
  CROSS JOIN LATERAL (SELECT coalesce(
    done.step, whole.steps * share_by_time($1, m.cell_index, a.started_at))) guessed(step)
  CROSS JOIN LATERAL (SELECT CASE WHEN m.state IN ('queued', 'running') THEN
    greatest(whole.steps - coalesce(guessed.step, 0), 0) ELSE 0 END) remaining(steps_left)
  WHERE m.sweep_id = $1
  GROUP BY m.cell_index ORDER BY m.cell_index)sql"};

constexpr Query kOutlook{"load_outlook", R"sql(
  SELECT CASE WHEN steering THEN expected_steps ELSE 0 END, coalesce(most_running, 0)
  FROM sweeps LEFT JOIN reports ON sweep_id = id WHERE id = $1)sql"};

// A fresh seed goes to its round, and any other to its cell.
void AddResults(const pqxx::result& rows, const std::string& metric,
                std::vector<CellResults>& results, Evidence& evidence) {
  results.resize(evidence.cells.size());
  for (const v1::Cell& cell : evidence.cells) {
    const auto given = cell.summaries().find(metric);
    if (given != cell.summaries().end()) results[cell.index()] = CellResults(given->second);
  }
  for (const auto row : rows) {
    History history;
    if (row.size() > 6) {
      history = {row[6].as<int64_t>(0), row[7].as<std::optional<double>>(), row[8].as<int64_t>(0),
                 row[9].as<bool>(), row[10].as<int64_t>(0)};
    }
    CellResults* seeds = &results.at(row[0].as<size_t>());
    if (!row[4].is_null()) {
      Round& round = evidence.rounds.at(row[0].as<size_t>()).at(row[4].as<size_t>() - 1);
      round.pick = row[5].as<int>();
      seeds = &round.fresh[metric];
    }
    seeds->Add(row[1].as<int64_t>(), FromColumn<v1::RunState>(row[2]),
               row[3].as<std::optional<double>>(), history);
  }
}

}  // namespace

Evidence LoadEvidence(Transaction& tx, int64_t sweep_id) {
  const pqxx::result standing = tx.Run(kStanding, sweep_id);
  Evidence evidence{.spec = LoadSpec(tx, sweep_id),
                    .look_count = standing[0]["look_count"].as<int>(),
                    .may_grow = standing[0]["steering"].as<bool>(),
                    .is_imported = standing[0]["imported"].as<bool>(),
                    .cells = LoadCells(tx, sweep_id)};
  const v1::Judging& judging = evidence.spec.judging();
  if (IsTuned(evidence.spec)) evidence.rounds = LoadTrials(tx, sweep_id, evidence.cells);
  AddResults(tx.Run(kResults, sweep_id), judging.metric(), evidence.results, evidence);
  for (const std::string& metric : OtherMetrics(judging)) {
    AddResults(tx.Run(kOtherResults, sweep_id, metric), metric, evidence.other_results[metric],
               evidence);
  }
  if (IsTuned(evidence.spec)) ScoreRounds(evidence);
  return evidence;
}

std::vector<v1::CellSummary> LoadMeasurements(Transaction& tx, int64_t sweep_id, int cell_count) {
  std::vector<v1::CellSummary> cells(cell_count);
  const auto summary = [](const pqxx::row_ref& row) {
    v1::MetricSummary metric;
    metric.set_n(row[2].as<int>());
    metric.set_mean(row[3].as<double>());
    if (!row[4].is_null()) metric.set_sd(row[4].as<double>());
    return metric;
  };
  for (const auto row : tx.Run(kCpuSeconds, sweep_id)) {
    *cells.at(row[0].as<size_t>()).mutable_cpu_seconds() = summary(row);
  }
  for (const auto row : tx.Run(kMetrics, sweep_id)) {
    v1::CellSummary& cell = cells.at(row[0].as<size_t>());
    (*cell.mutable_metrics())[row[1].view()] = summary(row);
    if (row[1].view() == "cpu_seconds") *cell.mutable_cpu_seconds() = summary(row);
  }
  for (const auto row : tx.Run(kHardware, sweep_id)) {
    *cells.at(row[0].as<size_t>()).add_hardware() = ToHardware(row);
  }
  for (const auto row : tx.Run(kProvenance, sweep_id)) {
    v1::CellSummary& cell = cells.at(row[0].as<size_t>());
    if (!row[1].is_null()) ReadMessage(row[1], *cell.add_revisions());
    if (!row[2].is_null()) (*cell.mutable_unlike_counts())[row[2].view()] += row[3].as<int>();
  }
  return cells;
}

std::vector<v1::Curve> LoadCurves(Transaction& tx, int64_t sweep_id, const std::vector<int>& cells,
                                  const std::string& metric, int max_points) {
  std::vector<v1::Curve> curves;
  for (const auto row : tx.Run(kCurves, sweep_id, cells, metric, max_points)) {
    if (curves.empty() || curves.back().cell_index() != row[0].as<int>()) {
      curves.emplace_back().set_cell_index(row[0].as<int>());
      curves.back().set_metric(metric);
    }
    v1::CurvePoint& point = *curves.back().add_points();
    point.set_step(row[1].as<int64_t>());
    point.set_mean(row[2].as<double>());
    point.set_low(row[3].as<double>());
    point.set_high(row[4].as<double>());
  }
  return curves;
}

SweepWork LoadWork(Transaction& tx, int64_t sweep_id) {
  const pqxx::result outlook = tx.Run(kOutlook, sweep_id);
  SweepWork work{.expected_steps = outlook[0][0].as<std::optional<double>>(),
                 .most_running = outlook[0][1].as<int>()};
  for (const auto row : tx.Run(kWork, sweep_id)) {
    work.cells.push_back({.total_steps = row[0].as<double>(),
                          .steps_left = row[1].as<double>(),
                          .longest_steps_left = row[2].as<double>(),
                          .run_steps = row[3].as<double>(),
                          .steps_timed = row[4].as<double>(),
                          .seconds_timed = row[5].as<double>(),
                          .seconds_in_the_dark = row[6].as<double>()});
  }
  return work;
}

}  // namespace fairsweep::store
