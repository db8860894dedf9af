#include "server/store/workers.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/scheduling/retry_policy.h"
#include "server/store/columns.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kOpen{"open_session", R"sql(
  INSERT INTO workers (session, name, version, numerics_version, device_kind, slot_names, lease,
                       allows_commands, has_shared_folder, kernels, lacks_trainer)
  VALUES ($1, $2, $3, $4, $5, $6, make_interval(secs => $7), $8, $9, $10, $11)
  ON CONFLICT (session) DO UPDATE SET last_seen_at = now()
  RETURNING extract(epoch FROM lease))sql"};

constexpr Query kFindWorkers{"find_workers", R"sql(
  SELECT w.id, cardinality(slot_names), device_kind, quick_failures, offers, numerics_version,
         asked.claim <> '' AND (SELECT true FROM attempts WHERE worker_id = w.id AND state = 'running'
                                  AND claim = asked.claim LIMIT 1) IS NOT NULL
  FROM unnest($1::text[], $2::text[]) WITH ORDINALITY asked(session, claim, position)
  CROSS JOIN LATERAL (SELECT * FROM workers WHERE session = asked.session AND stopped_at IS NULL LIMIT 1) w
  ORDER BY position)sql"};
// Not row locks, which would make every look at an empty queue a write.
constexpr Query kLockWorkers{"lock_workers", R"sql(
  SELECT pg_advisory_xact_lock(hashtextextended(session, 0)) FROM unnest($1::text[]) session)sql"};
constexpr Query kStop{"stop_worker", R"sql(
  UPDATE workers SET stopped_at = now(), last_seen_at = now() WHERE id = $1)sql"};

constexpr Query kRest{"rest_of_worker", R"sql(
  SELECT extract(epoch FROM now() - failed_at),
         EXISTS (SELECT FROM online_workers WHERE quick_failures < $2 AND device_kind = me.device_kind)
  FROM workers me WHERE id = $1)sql"};
constexpr Query kSetFailures{"set_quick_failures", R"sql(
  UPDATE workers SET quick_failures = $2, failed_at = now(), error = $3 WHERE id = $1)sql"};

// A renewal need not wait for the disk. If a crash undoes it, no server reaps for a whole lease.
constexpr Query kTouchWorker{"touch_worker", R"sql(
  UPDATE workers SET last_seen_at = now(), trouble = $2 WHERE session = $1 AND stopped_at IS NULL
  RETURNING id, set_config('synchronous_commit', 'off', true))sql"};
// A locked attempt is being ended, so there is no need to wait for it.
constexpr Query kRenew{"renew_leases", R"sql(
  WITH renewed AS (
    UPDATE attempts SET lease_expires_at = now() + (SELECT lease FROM workers WHERE id = $1)
    WHERE id = ANY(ARRAY(
      SELECT id FROM attempts WHERE id = ANY($2::bigint[]) AND worker_id + 0 = $1 AND ended_at IS NULL
      FOR NO KEY UPDATE SKIP LOCKED))
  )
  SELECT asked.id, a.worker_id IS DISTINCT FROM $1 OR a.ended_at IS NOT NULL AS revoked,
         (SELECT bool_and(s.paused) FROM sweep_runs m JOIN sweeps s ON s.id = m.sweep_id
          WHERE m.run_id = a.run_id AND m.state || '' = 'running') AS paused
  FROM unnest($2::bigint[]) asked(id) LEFT JOIN attempts a USING (id))sql"};

constexpr Query kCountAble{"count_able_workers", R"sql(
  SELECT count(*) FROM able_workers WHERE sweep_id = $1 AND is_online
    AND (offers & 4 <> 0 OR (SELECT NOT has_commands FROM sweeps WHERE id = $1)
      OR (SELECT true FROM sweep_runs WHERE sweep_id = $1 AND beside_commands AND state || '' = 'queued'
          ORDER BY seed_index, cell_index LIMIT 1)
      OR (SELECT bool_or(beside_commands) FROM sweep_runs WHERE state = 'running' AND sweep_id = $1))
    AND (offers & 16 <> 0 OR (offers & 4 <> 0 AND (
      SELECT true FROM sweep_runs WHERE sweep_id = $1 AND NOT beside_commands
        AND state IN ('queued', 'running') LIMIT 1))))sql"};
constexpr Query kWithoutTrainer{"workers_without_trainer", R"sql(
  SELECT format('worker %s: it has no fairsweep-trainer, so it trains no built-in family', name)
  FROM workers WHERE stopped_at IS NULL AND last_seen_at + lease > now() AND lacks_trainer
  ORDER BY id LIMIT 3)sql"};
constexpr Query kTroubles{"troubles_of_workers", R"sql(
  SELECT format('worker %s: %s', name, trouble) FROM workers
  WHERE stopped_at IS NULL AND last_seen_at + lease > now() AND trouble <> '' ORDER BY id LIMIT 3)sql"};

constexpr Query kListWorkers{"list_workers", R"sql(
  SELECT id, name, version, device_kind, to_jsonb(slot_names) AS names, quick_failures, error,
         allows_commands, has_shared_folder, lacks_trainer, kernels, trouble,
         extract(epoch FROM started_at) AS started, extract(epoch FROM last_seen_at) AS last_seen,
         stopped_at IS NOT NULL AS stopped, last_seen_at + lease > now() AS online,
         (SELECT count(DISTINCT slot) FROM attempts WHERE worker_id = w.id AND state = 'running') AS busy
  FROM workers w
  WHERE id <= $2 AND ($1 OR (stopped_at IS NULL AND last_seen_at > now() - interval '1 day'))
  ORDER BY id DESC LIMIT $3)sql"};

absl::Status NoSuchSession() { return absl::NotFoundError("the worker's session is not open"); }

v1::Worker ToWorker(const pqxx::row_ref& row) {
  v1::Worker worker;
  worker.set_id(row["id"].view());
  worker.set_name(row["name"].view());
  worker.set_version(row["version"].view());
  worker.set_state(row["online"].as<bool>() ? v1::WORKER_STATE_ONLINE : v1::WORKER_STATE_LOST);
  if (worker.state() == v1::WORKER_STATE_ONLINE &&
      row["quick_failures"].as<int>() >= kUnhealthyFailures) {
    worker.set_state(v1::WORKER_STATE_UNHEALTHY);
    worker.set_error(row["error"].view());
  }
  if (row["stopped"].as<bool>()) worker.set_state(v1::WORKER_STATE_STOPPED);
  for (const auto& name : nlohmann::json::parse(row["names"].view())) {
    v1::Device& device = *worker.add_slots();
    device.set_kind(row["device_kind"].view());
    device.set_kernels(row["kernels"].view());
    device.set_name(name.get<std::string>());
  }
  worker.set_allows_commands(row["allows_commands"].as<bool>());
  worker.set_has_shared_folder(row["has_shared_folder"].as<bool>());
  worker.set_lacks_trainer(row["lacks_trainer"].as<bool>());
  worker.set_trouble(row["trouble"].view());
  worker.set_busy_slot_count(row["busy"].as<int>());
  *worker.mutable_start_time() = ToTimestamp(row["started"]);
  *worker.mutable_last_seen_time() = ToTimestamp(row["last_seen"]);
  return worker;
}

constexpr Query kRuns{"totals_of_runs", R"sql(
  SELECT sum(queued) FILTER (WHERE NOT paused), sum(queued) FILTER (WHERE paused), sum(running)
  FROM (SELECT count(*) FILTER (WHERE state = 'queued') AS queued,
               count(*) FILTER (WHERE state = 'running') AS running,
               (SELECT paused FROM sweeps WHERE id = sweep_id) AS paused
        FROM sweep_runs WHERE state IN ('queued', 'running') GROUP BY state, sweep_id) counts)sql"};

constexpr Query kOnline{"totals_of_online_workers", R"sql(
  SELECT device_kind, count(*) FILTER (WHERE quick_failures < $1) AS healthy,
         count(*) FILTER (WHERE quick_failures >= $1) AS unhealthy,
         sum(cardinality(slot_names)) AS offered,
         sum((SELECT count(DISTINCT slot) FROM attempts WHERE worker_id = w.id AND state = 'running')) AS busy
  FROM online_workers w GROUP BY device_kind)sql"};

constexpr Query kLost{"totals_of_lost_workers", R"sql(
  SELECT count(*) FROM workers
  WHERE stopped_at IS NULL AND last_seen_at + lease BETWEEN now() - interval '15 minutes' AND now())sql"};

}  // namespace

absl::Duration OpenSession(Transaction& tx, const v1::OpenSessionRequest& request,
                           absl::Duration lease) {
  std::vector<std::string> names;
  for (const v1::Device& device : request.slots()) names.push_back(device.name());
  return absl::Seconds(tx.Value<double>(
      kOpen, request.worker_id(), request.name(), request.version(), request.numerics_version(),
      request.slots(0).kind(), names, absl::ToDoubleSeconds(lease), request.allows_commands(),
      request.has_shared_folder(), request.slots(0).kernels(), request.lacks_trainer()));
}

std::vector<std::string> WorkersWithoutTrainer(Transaction& tx) {
  return tx.Column<std::string>(kWithoutTrainer);
}

absl::StatusOr<OpenWorker> FindWorker(Transaction& tx, const std::string& session) {
  ASSIGN_OR_RETURN(const std::vector<OpenWorker> found,
                   FindCallers(tx, std::vector<Caller>{{session}}));
  return found.front();
}

absl::StatusOr<OpenWorker> LockWorker(Transaction& tx, const std::string& session) {
  tx.Run(kLockWorkers, std::vector{session});
  return FindWorker(tx, session);
}

absl::StatusOr<std::vector<OpenWorker>> FindCallers(Transaction& tx,
                                                    std::span<const Caller> callers) {
  std::vector<std::string> sessions;
  std::vector<std::string> claims;
  std::vector<std::string> locked;
  for (const auto& [session, claim] : callers) {
    sessions.push_back(session);
    claims.push_back(claim);
    if (!claim.empty()) locked.push_back(session);
  }
  std::ranges::sort(locked);
  if (!locked.empty()) tx.Run(kLockWorkers, locked);
  std::vector<OpenWorker> workers;
  for (const auto row : tx.Run(kFindWorkers, sessions, claims)) {
    workers.push_back({row[0].as<int64_t>(), row[1].as<int>(), row[2].as<std::string>(),
                       row[3].as<int>(), row[4].as<int>(), row[5].as<int>(), row[6].as<bool>()});
  }
  if (workers.size() < callers.size()) return NoSuchSession();
  return workers;
}

void MarkWorkerStopped(Transaction& tx, int64_t worker_id) { tx.Run(kStop, worker_id); }

absl::Duration RestLeft(Transaction& tx, const OpenWorker& worker) {
  if (worker.quick_failures < kUnhealthyFailures) return absl::ZeroDuration();
  const pqxx::result rows = tx.Run(kRest, worker.id, kUnhealthyFailures);
  return RestAfter(worker.quick_failures, rows[0][1].as<bool>()) -
         absl::Seconds(rows[0][0].as<double>());
}

void SetQuickFailures(Transaction& tx, int64_t worker_id, int count, const std::string& error) {
  tx.Run(kSetFailures, worker_id, count, error);
}

absl::StatusOr<v1::RenewLeasesResponse> RenewLeases(Transaction& tx,
                                                    const v1::RenewLeasesRequest& request) {
  const auto worker = tx.Column<int64_t>(kTouchWorker, request.worker_id(), request.trouble());
  if (worker.empty()) return NoSuchSession();
  v1::RenewLeasesResponse response;
  if (request.attempt_ids().empty()) return response;
  const std::vector<int64_t> ids(request.attempt_ids().begin(), request.attempt_ids().end());
  for (const auto row : tx.Run(kRenew, worker.front(), ids)) {
    if (row["revoked"].as<bool>()) {
      response.add_revoked_attempt_ids(row["id"].as<int64_t>());
    } else if (row["paused"].as<bool>(false)) {
      response.add_paused_attempt_ids(row["id"].as<int64_t>());
    }
  }
  return response;
}

int CountAbleWorkers(Transaction& tx, int64_t sweep_id) {
  return tx.Value<int>(kCountAble, sweep_id);
}

std::vector<std::string> TroublesOfWorkers(Transaction& tx) {
  return tx.Column<std::string>(kTroubles);
}

std::vector<v1::Worker> ListWorkers(Transaction& tx, bool include_gone, int64_t highest,
                                    int limit) {
  std::vector<v1::Worker> workers;
  for (const auto row : tx.Run(kListWorkers, include_gone, highest, limit)) {
    workers.push_back(ToWorker(row));
  }
  return workers;
}

Totals CountTotals(Transaction& tx) {
  const pqxx::result runs = tx.Run(kRuns);
  Totals totals{.queued_runs = runs[0][0].as<int64_t>(0),
                .paused_runs = runs[0][1].as<int64_t>(0),
                .running_runs = runs[0][2].as<int64_t>(0),
                .lost_workers = tx.Value<int64_t>(kLost),
                .slots = {{"cpu", {}}, {"cuda", {}}}};
  for (const auto row : tx.Run(kOnline, kUnhealthyFailures)) {
    totals.healthy_workers += row["healthy"].as<int64_t>();
    totals.unhealthy_workers += row["unhealthy"].as<int64_t>();
    totals.slots[row["device_kind"].as<std::string>()] = {row["offered"].as<int64_t>(),
                                                          row["busy"].as<int64_t>()};
  }
  return totals;
}

}  // namespace fairsweep::store
