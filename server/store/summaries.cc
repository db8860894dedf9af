#include "server/store/summaries.h"

#include "server/store/columns.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kResults{"load_results", R"sql(
  SELECT cell_index, seed, state, value FROM results WHERE sweep_id = $1
  ORDER BY cell_index, seed_index)sql"};

constexpr Query kWork{"load_work", R"sql(
  SELECT sum(c.steps), sum(steps_left), max(steps_left), coalesce(sum(done.step), 0),
         coalesce(sum(extract(epoch FROM coalesce(a.ended_at, now()) - a.started_at))
                  FILTER (WHERE done.step > 0), 0)
  FROM sweep_runs m
  JOIN cells c USING (sweep_id, cell_index)
  LEFT JOIN attempts a ON a.id = CASE m.state
    WHEN 'running' THEN (SELECT live_attempt_id FROM runs WHERE id = m.run_id)
    WHEN 'succeeded' THEN m.attempt_id END
  CROSS JOIN LATERAL (SELECT CASE m.state
    WHEN 'running' THEN (SELECT max(step) FROM latest_metrics WHERE attempt_id = a.id)
    WHEN 'succeeded' THEN c.steps END) done(step)
  CROSS JOIN LATERAL (SELECT CASE WHEN m.state IN ('queued', 'running')
    THEN greatest(c.steps - coalesce(done.step, 0), 0) ELSE 0 END) remaining(steps_left)
  WHERE m.sweep_id = $1
  GROUP BY m.cell_index ORDER BY m.cell_index)sql"};

constexpr Query kQueueDepth{"queue_depth", R"sql(
  SELECT count(*) FILTER (WHERE state = 'queued'), count(*) FILTER (WHERE state = 'running')
  FROM sweep_runs WHERE state IN ('queued', 'running'))sql"};

}  // namespace

std::vector<CellResults> LoadResults(Transaction& tx, int64_t sweep_id) {
  std::vector<CellResults> cells;
  for (const auto row : tx.Run(kResults, sweep_id)) {
    cells.resize(row[0].as<size_t>() + 1);
    cells.back().Add(row[1].as<int64_t>(), ToRunState(row[2].view()),
                     row[3].as<std::optional<double>>());
  }
  return cells;
}

std::vector<CellWork> LoadWork(Transaction& tx, int64_t sweep_id) {
  std::vector<CellWork> cells;
  for (const auto row : tx.Run(kWork, sweep_id)) {
    cells.push_back({.total_steps = row[0].as<double>(),
                     .steps_left = row[1].as<double>(),
                     .longest_steps_left = row[2].as<double>(),
                     .steps_timed = row[3].as<double>(),
                     .seconds_timed = row[4].as<double>()});
  }
  return cells;
}

QueueDepth LoadQueueDepth(Transaction& tx) {
  const pqxx::result rows = tx.Run(kQueueDepth);
  return {rows[0][0].as<int64_t>(), rows[0][1].as<int64_t>()};
}

}  // namespace fairsweep::store
