#include "server/store/steering.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/store/membership.h"
#include "server/store/reports.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kListSteeredSweeps{"list_steered_sweeps", R"sql(
  SELECT id, run_count, (SELECT count(*) FROM sweep_runs
                         WHERE state IN ('queued', 'running') AND sweep_id = sweeps.id)
  FROM sweeps WHERE steering AND NOT paused)sql"};
constexpr Query kLockSteeredSweep{"lock_steered_sweep", R"sql(
  SELECT FROM sweeps WHERE id = $1 AND steering FOR NO KEY UPDATE)sql"};
constexpr Query kAllowTime{"allow_time_to_plan", R"sql(
  SELECT set_config('idle_in_transaction_session_timeout', (20000 + 10 * $1::bigint)::text, true))sql"};

constexpr Query kSet{"set_steering", "UPDATE sweeps SET steering = $2 WHERE id = $1"};

constexpr Query kBar{"bar_worker", R"sql(
  UPDATE sweeps SET unlike_workers = array_append(unlike_workers, $2) WHERE id = $1
  RETURNING EXISTS (
    SELECT FROM able_workers WHERE sweep_id = $1 AND id <> $2 AND is_online AND offers & 4 <> 0))sql"};

constexpr Query kUnbar{"unbar_workers", R"sql(
  UPDATE sweeps SET unlike_workers = '{}' WHERE id = $1 AND unlike_workers <> '{}')sql"};

constexpr Query kLockForReview{"lock_sweep_for_review", R"sql(
  SELECT stop_reason, CASE WHEN spec ? 'tuning' THEN run_count ELSE cell_count END AS configurations,
         spec ? 'tuning' AS is_tuned
  FROM sweeps WHERE id = $1 FOR NO KEY UPDATE)sql"};

constexpr Query kSetStopReason{"set_stop_reason",
                               "UPDATE sweeps SET stop_reason = $2 WHERE id = $1"};

// Causes that differ only in their numbers are alike. The limit bounds the work of a sweep whose
// runs fail in many ways.
constexpr Query kFirstFailures{"first_failures", R"sql(
  SELECT count(*) AS runs, count(DISTINCT (m.cell_index, t.axes)) AS configurations,
         count(DISTINCT c.axes ->> 'architecture') AS architectures,
         count(DISTINCT regexp_replace(cause, '[0-9]+', '', 'g')) AS causes, min(cause) AS cause
  FROM (SELECT * FROM sweep_runs WHERE state = 'failed' AND sweep_id = $1 LIMIT 1000) m
  JOIN cells c USING (sweep_id, cell_index)
  LEFT JOIN tuned_runs t USING (sweep_id, cell_index, seed_index)
  JOIN attempts a ON a.id = m.attempt_id
  CROSS JOIN split_part(a.error, E'\n', 1) cause WHERE a.state = 'failed')sql"};

constexpr Query kHasNoOtherHope{"has_no_other_hope", R"sql(
  SELECT NOT EXISTS (SELECT FROM sweep_runs
                     WHERE sweep_id = $1 AND state || '' IN ('succeeded', 'diverged', 'halted', 'pruned'))
     AND EXISTS (SELECT FROM sweep_runs WHERE state = 'queued' AND sweep_id = $1)
     AND (SELECT count(DISTINCT axes ->> 'architecture') FROM cells WHERE sweep_id = $1) = $2)sql"};

void Stop(Transaction& tx, int64_t sweep_id, const std::string& reason) {
  ExpireReport(tx, sweep_id);
  tx.Run(kSetStopReason, sweep_id, reason);
  WithdrawQueuedRuns(tx, sweep_id);
  SetSteered(tx, sweep_id, false);
}

// Empty unless enough have failed, of every architecture, to expect nothing else of the rest.
std::string CommonFailure(Transaction& tx, int64_t sweep_id, int configurations, bool is_tuned) {
  constexpr int kFewestRuns = 3;
  // Trials are meant to reach values at which a program breaks, and sides try the same ones.
  const int fewest_configurations = is_tuned ? 24 : 8;
  const pqxx::result rows = tx.Run(kFirstFailures, sweep_id);
  const pqxx::row_ref failed = rows.one_row_ref();
  if (failed["runs"].as<int>() < kFewestRuns || failed["causes"].as<int>() > 1 ||
      failed["configurations"].as<int>() < std::min(configurations, fewest_configurations) ||
      !tx.Value<bool>(kHasNoOtherHope, sweep_id, failed["architectures"].as<int>())) {
    return "";
  }
  return absl::StrCat("its first ", failed["runs"].view(),
                      " runs all failed alike: ", failed["cause"].view());
}

}  // namespace

std::map<int64_t, Tally> ListSteeredSweeps(Transaction& tx) {
  std::map<int64_t, Tally> sweeps;
  for (const auto row : tx.Run(kListSteeredSweeps)) {
    sweeps[row[0].as<int64_t>()] = {row[1].as<int>(), row[2].as<int>()};
  }
  return sweeps;
}

bool LockSteeredSweep(Transaction& tx, int64_t sweep_id) {
  return !tx.Run(kLockSteeredSweep, sweep_id).empty();
}

void AllowTimeToPlan(Transaction& tx, int64_t trials) { tx.Run(kAllowTime, trials); }

void SetSteered(Transaction& tx, int64_t sweep_id, bool is_steered) {
  tx.Run(kSet, sweep_id, is_steered);
}

void BarWorker(Transaction& tx, int64_t sweep_id, int64_t worker_id, const std::string& reason) {
  if (tx.Value<bool>(kBar, sweep_id, worker_id)) return;
  Stop(tx, sweep_id, reason);
  tx.Run(kUnbar, sweep_id);  // A run that is queued again must find a worker, if only to stop.
}

void ReviewSweep(Transaction& tx, int64_t sweep_id) {
  for (const auto sweep : tx.Run(kLockForReview, sweep_id)) {
    auto reason = sweep["stop_reason"].as<std::string>();
    if (reason.empty()) {
      reason = CommonFailure(tx, sweep_id, sweep["configurations"].as<int>(),
                             sweep["is_tuned"].as<bool>());
    }
    if (!reason.empty()) Stop(tx, sweep_id, reason);
    if (tx.Run(kUnbar, sweep_id).affected_rows() > 0) AnnounceWork(tx);
  }
}

void Restart(Transaction& tx, int64_t sweep_id) {
  tx.Run(kSetStopReason, sweep_id, "");
  tx.Run(kUnbar, sweep_id);
}

}  // namespace fairsweep::store
