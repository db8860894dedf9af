#include "server/store/stage_ones.h"

#include "server/store/columns.h"
#include "server/store/measurements.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

// Work that moved between kinds of device is not cached, so a run that starts from the cache has
// the result that it would have had alone.
constexpr Query kSave{"save_stage_one", R"sql(
  INSERT INTO stage_ones (hash, device_kind, is_shared, point_names, point_steps, point_values)
  SELECT r.stage_one, a.device_kind, $2, curves.*
  FROM attempts a JOIN runs r ON r.id = a.run_id
  CROSS JOIN LATERAL (
    SELECT coalesce(array_agg(name), '{}'), coalesce(array_agg(step), '{}'),
           coalesce(array_agg(value), '{}')
    FROM metric_points WHERE attempt_id = a.id AND step <= r.stage_one_steps) curves
  WHERE a.id = $1 AND a.trained_on = a.device_kind
  ON CONFLICT (hash, device_kind) DO UPDATE
  SET is_shared = excluded.is_shared, point_names = excluded.point_names,
      point_steps = excluded.point_steps, point_values = excluded.point_values
  RETURNING id)sql"};
constexpr Query kDropStageOneFiles{"drop_stage_one_files", R"sql(
  DELETE FROM stage_one_files WHERE stage_one_id = $1)sql"};
constexpr Query kAddStageOneFiles{"add_stage_one_files", R"sql(
  INSERT INTO stage_one_files (stage_one_id, path, blob_id)
  SELECT $1, * FROM unnest($2::text[], $3::bigint[]))sql"};

constexpr Query kStartFromStageOne{"start_from_stage_one", R"sql(
  WITH started AS (
    UPDATE attempts a SET resumed_at_step = r.stage_one_steps
    FROM runs r JOIN stage_ones s ON s.hash = r.stage_one
    WHERE r.id = $1 AND a.id = r.live_attempt_id AND r.failures = 0
      AND s.device_kind = a.device_kind
      AND (NOT s.is_shared OR (SELECT has_shared_folder FROM workers WHERE id = a.worker_id))
    RETURNING a.id, s.point_names, s.point_steps, s.point_values
  ), inherited AS (
    INSERT INTO metric_points (attempt_id, name, step, value)
    SELECT id, point.* FROM started, unnest(point_names, point_steps, point_values) point
  )
  SELECT id FROM started)sql"};

// The ORDER BY keeps the planner from starting with every entry's files.
constexpr Query kLoadStageOne{"load_stage_one", R"sql(
  SELECT r.stage_one_steps AS step, f.path, b.sha256, b.size_bytes, b.shared
  FROM attempts a JOIN runs r ON r.id = a.run_id
  JOIN stage_ones s ON (s.hash, s.device_kind) = (r.stage_one, a.device_kind)
  CROSS JOIN LATERAL (SELECT * FROM stage_one_files WHERE stage_one_id = s.id ORDER BY path) f
  JOIN blobs b ON b.id = f.blob_id
  WHERE a.id = $1)sql"};

constexpr Query kReserveStageOne{"reserve_stage_one", R"sql(
  SELECT pg_try_advisory_xact_lock(hashtext('fairsweep stage one'), hashtext($1::text || $2::text)))sql"};
constexpr Query kIsUnderWay{"stage_one_is_under_way", R"sql(
  SELECT EXISTS (SELECT FROM stage_ones_under_way WHERE hash = $1 AND device_kind = $2))sql"};

constexpr Query kOfRuns{"stage_ones_of_runs", R"sql(
  SELECT DISTINCT stage_one FROM runs WHERE id = ANY($1::bigint[]) AND stage_one || '' <> '')sql"};
constexpr Query kLockStageOnes{"lock_stage_ones", R"sql(
  SELECT id FROM stage_ones WHERE hash = ANY($1::text[]) ORDER BY hash, device_kind FOR UPDATE)sql"};
constexpr Query kEvict{"evict_stage_ones", R"sql(
  DELETE FROM stage_ones WHERE hash = ANY($1::text[]))sql"};
constexpr Query kEvictOrphans{"evict_orphaned_stage_ones", R"sql(
  DELETE FROM stage_ones s
  WHERE id = ANY($1::bigint[]) AND NOT EXISTS (SELECT FROM runs WHERE stage_one = s.hash))sql"};

}  // namespace

void CacheStageOne(Transaction& tx, int64_t attempt_id, const CheckpointFiles& files) {
  const auto saved = tx.Column<int64_t>(kSave, attempt_id, files.is_shared);
  if (saved.empty()) return;
  tx.Run(kDropStageOneFiles, saved.front());
  tx.Run(kAddStageOneFiles, saved.front(), files.paths, files.blob_ids);
}

void StartFromStageOne(Transaction& tx, int64_t run_id) {
  const auto started = tx.Column<int64_t>(kStartFromStageOne, run_id);
  if (!started.empty()) NoteInheritedPoints(tx, started.front());
}

v1::Checkpoint LoadStageOne(Transaction& tx, int64_t attempt_id) {
  return ToCheckpoint(tx.Run(kLoadStageOne, attempt_id));
}

bool ReserveStageOne(Transaction& tx, const std::string& hash, const std::string& device_kind) {
  // Two statements, so that the second sees what the lock's last holder started.
  return tx.Value<bool>(kReserveStageOne, hash, device_kind) &&
         !tx.Value<bool>(kIsUnderWay, hash, device_kind);
}

std::vector<std::string> StageOnesOf(Transaction& tx, const std::vector<int64_t>& run_ids) {
  return tx.Column<std::string>(kOfRuns, run_ids);
}

void EvictStageOnes(Transaction& tx, const std::vector<std::string>& hashes) {
  if (!hashes.empty()) tx.Run(kEvict, hashes);
}

void EvictOrphanedStageOnes(Transaction& tx, const std::vector<std::string>& hashes) {
  // Locked first, so that of two sweeps deleted at once, the later sees that the other has gone.
  if (!hashes.empty()) tx.Run(kEvictOrphans, tx.Column<int64_t>(kLockStageOnes, hashes));
}

}  // namespace fairsweep::store
