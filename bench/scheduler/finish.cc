#include "bench/scheduler/finish.h"

#include "absl/strings/substitute.h"

namespace fairsweep::bench {
namespace {

constexpr std::string_view kFinish = R"sql(
  WITH made AS (
    INSERT INTO attempts (run_id, number, worker_id, slot, claim, device_kind, device_name,
                          trained_on, state, lease_expires_at, ended_at)
    SELECT run_id, 1, (SELECT min(id) FROM workers), 0, '', 'cpu', '', 'cpu', 'succeeded', now(), now()
    FROM sweep_runs WHERE state = 'queued'
    RETURNING id, run_id, 2 + hashint8(id) / 1e11 AS loss
  ), points AS (
    INSERT INTO metric_points
    SELECT id, 'val_loss', greatest($0, 1), loss FROM made UNION ALL
    SELECT id, 'train_loss', step, loss + 3.0 / step FROM made, generate_series(1, $0) step
    RETURNING *
  ), latest AS (
    INSERT INTO latest_metrics SELECT * FROM points WHERE step >= $0
  ), counted AS (
    UPDATE runs SET attempt_count = 1 FROM made WHERE runs.id = made.run_id
  )
  UPDATE sweep_runs m SET state = 'succeeded', attempt_id = made.id
  FROM made WHERE m.run_id = made.run_id)sql";

}  // namespace

void FinishEverything(const Cluster& cluster, int curve_points) {
  cluster.Sql(absl::Substitute(kFinish, curve_points));
  cluster.Sql("VACUUM ANALYZE");  // As autovacuum would have, over the time that this stands for.
  cluster.Sql("CHECKPOINT");
}

}  // namespace fairsweep::bench
