#include "server/store/workers.h"

#include <nlohmann/json.hpp>

#include "server/store/columns.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kOpen{"open_session", R"sql(
  INSERT INTO workers (session, name, version, numerics_version, slot_kinds, slot_names, lease)
  VALUES ($1, $2, $3, $4, $5, $6, make_interval(secs => $7))
  ON CONFLICT (session) DO UPDATE SET last_seen_at = now()
  RETURNING extract(epoch FROM lease))sql"};

constexpr Query kFind{"find_worker", R"sql(
  SELECT id, cardinality(slot_kinds) FROM workers WHERE session = $1 AND stopped_at IS NULL)sql"};
// Not a row lock, which would make every look at an empty queue a write.
constexpr Query kLock{"lock_worker", "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))"};
constexpr Query kStop{"stop_worker", R"sql(
  UPDATE workers SET stopped_at = now(), last_seen_at = now() WHERE id = $1)sql"};

constexpr Query kTouch{"touch_worker", R"sql(
  UPDATE workers SET last_seen_at = now() WHERE session = $1 AND stopped_at IS NULL RETURNING id)sql"};
// A locked attempt is being ended, so there is no need to wait for it.
constexpr Query kRenew{"renew_leases", R"sql(
  WITH renewed AS (
    UPDATE attempts SET lease_expires_at = now() + (SELECT lease FROM workers WHERE id = $1)
    WHERE id = ANY(ARRAY(
      SELECT id FROM attempts WHERE id = ANY($2::bigint[]) AND worker_id + 0 = $1 AND ended_at IS NULL
      FOR NO KEY UPDATE SKIP LOCKED))
  )
  SELECT asked.id FROM unnest($2::bigint[]) asked(id) LEFT JOIN attempts a USING (id)
  WHERE a.worker_id IS DISTINCT FROM $1 OR a.ended_at IS NOT NULL)sql"};

constexpr Query kCountOnline{"count_online_workers", R"sql(
  SELECT count(*) FROM workers WHERE stopped_at IS NULL AND last_seen_at + lease > now())sql"};
constexpr Query kList{"list_workers", R"sql(
  SELECT id, name, version, to_jsonb(slot_kinds) AS kinds, to_jsonb(slot_names) AS names,
         extract(epoch FROM started_at) AS started, extract(epoch FROM last_seen_at) AS last_seen,
         stopped_at IS NOT NULL AS stopped, last_seen_at + lease > now() AS online,
         (SELECT count(*) FROM attempts WHERE worker_id = w.id AND state = 'running') AS busy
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
  if (row["stopped"].as<bool>()) worker.set_state(v1::WORKER_STATE_STOPPED);
  const auto kinds = nlohmann::json::parse(row["kinds"].view());
  const auto names = nlohmann::json::parse(row["names"].view());
  for (size_t slot = 0; slot < kinds.size(); ++slot) {
    v1::Device& device = *worker.add_slots();
    device.set_kind(kinds[slot].get<std::string>());
    device.set_name(names[slot].get<std::string>());
  }
  worker.set_busy_slot_count(row["busy"].as<int>());
  *worker.mutable_start_time() = ToTimestamp(row["started"]);
  *worker.mutable_last_seen_time() = ToTimestamp(row["last_seen"]);
  return worker;
}

}  // namespace

absl::Duration OpenSession(Transaction& tx, const v1::OpenSessionRequest& request,
                           absl::Duration lease) {
  std::vector<std::string> kinds;
  std::vector<std::string> names;
  for (const v1::Device& device : request.slots()) {
    kinds.push_back(device.kind());
    names.push_back(device.name());
  }
  return absl::Seconds(tx.Value<double>(kOpen, request.worker_id(), request.name(),
                                        request.version(), request.numerics_version(), kinds, names,
                                        absl::ToDoubleSeconds(lease)));
}

absl::StatusOr<OpenWorker> FindWorker(Transaction& tx, const std::string& session) {
  const pqxx::result rows = tx.Run(kFind, session);
  if (rows.empty()) return NoSuchSession();
  return OpenWorker{rows[0][0].as<int64_t>(), rows[0][1].as<int>()};
}

absl::StatusOr<OpenWorker> LockWorker(Transaction& tx, const std::string& session) {
  tx.Run(kLock, session);
  return FindWorker(tx, session);
}

void MarkWorkerStopped(Transaction& tx, int64_t worker_id) { tx.Run(kStop, worker_id); }

absl::StatusOr<std::vector<int64_t>> RenewLeases(Transaction& tx, const std::string& session,
                                                 const std::vector<int64_t>& attempt_ids) {
  const auto worker = tx.Column<int64_t>(kTouch, session);
  if (worker.empty()) return NoSuchSession();
  if (attempt_ids.empty()) return attempt_ids;
  return tx.Column<int64_t>(kRenew, worker.front(), attempt_ids);
}

int CountOnlineWorkers(Transaction& tx) { return tx.Value<int>(kCountOnline); }

std::vector<v1::Worker> ListWorkers(Transaction& tx, bool include_gone, int64_t highest,
                                    int limit) {
  std::vector<v1::Worker> workers;
  for (const auto row : tx.Run(kList, include_gone, highest, limit))
    workers.push_back(ToWorker(row));
  return workers;
}

}  // namespace fairsweep::store
