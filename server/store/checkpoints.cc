#include "server/store/checkpoints.h"

#include <map>

#include "absl/log/log.h"
#include "server/store/blobs.h"
#include "server/store/columns.h"
#include "server/store/measurements.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

// Setbacks count from the last progress. The limit ends a program that gets further without end.
constexpr Query kAdvance{"advance_checkpoint", R"sql(
  UPDATE runs SET checkpoint_step = $3, checkpoint_attempt_id = $2, checkpoint_is_shared = $4,
    (failures, lost_leases) = (
      SELECT CASE WHEN gained AND NOT timed_out THEN 0 ELSE failures END,
             CASE WHEN gained THEN 0 ELSE lost_leases END
      FROM (SELECT $3 > coalesce(checkpoint_step, 0) AND attempt_count < 100) progress(gained))
  WHERE id = $1 AND coalesce(checkpoint_step, 0) <= $3
  RETURNING failures, lost_leases)sql"};

constexpr Query kStartAfresh{"start_afresh", R"sql(
  WITH points AS (DELETE FROM metric_points WHERE attempt_id = $1),
       latest AS (DELETE FROM latest_metrics WHERE attempt_id = $1)
  UPDATE attempts a SET resumed_at_step = NULL, trained_on = a.device_kind, kernels = w.kernels
  FROM workers w WHERE a.id = $1 AND w.id = a.worker_id)sql"};

constexpr Query kDropCheckpointFiles{"drop_checkpoint_files", R"sql(
  DELETE FROM checkpoint_files WHERE run_id = ANY($1::bigint[]))sql"};
constexpr Query kAddCheckpointFiles{"add_checkpoint_files", R"sql(
  INSERT INTO checkpoint_files (run_id, path, blob_id)
  SELECT $1, * FROM unnest($2::text[], $3::bigint[]))sql"};
constexpr Query kForgetCheckpoints{"forget_checkpoints", R"sql(
  UPDATE runs SET checkpoint_step = NULL, checkpoint_attempt_id = NULL, checkpoint_is_shared = false
  WHERE id = ANY($1::bigint[]) AND checkpoint_step IS NOT NULL)sql"};

constexpr Query kResume{"resume_attempt", R"sql(
  UPDATE attempts a
  SET resumed_at_step = r.checkpoint_step,
      trained_on = CASE earlier.trained_on WHEN a.device_kind THEN a.device_kind ELSE 'mixed' END,
      kernels = CASE WHEN earlier.kernels IN ('', a.kernels) THEN a.kernels ELSE 'mixed' END
  FROM runs r JOIN attempts earlier ON earlier.id = r.checkpoint_attempt_id
  WHERE r.id = $1 AND a.id = r.live_attempt_id
    AND (NOT r.checkpoint_is_shared OR (SELECT has_shared_folder FROM workers WHERE id = a.worker_id))
    AND (earlier.trained_on = a.device_kind OR NOT EXISTS (
      SELECT FROM sweep_runs m JOIN sweeps s ON s.id = m.sweep_id
      WHERE m.run_id = r.id AND m.state || '' = 'running' AND s.device <> 'any'))
  RETURNING a.id, earlier.id, r.checkpoint_step)sql"};
constexpr Query kInheritPoints{"inherit_metric_points", R"sql(
  INSERT INTO metric_points (attempt_id, name, step, value)
  SELECT $1, name, step, value FROM metric_points WHERE attempt_id = $2 AND step <= $3)sql"};

constexpr Query kLoadCheckpoint{"load_checkpoint", R"sql(
  SELECT r.checkpoint_step AS step, f.path, b.sha256, b.size_bytes, b.shared
  FROM runs r JOIN checkpoint_files f ON f.run_id = r.id JOIN blobs b ON b.id = f.blob_id
  WHERE r.id = $1)sql"};

constexpr Query kSaveWeights{"save_weights", R"sql(
  INSERT INTO weights (attempt_id, blob_id, path) VALUES ($1, $2, $3))sql"};

// Work that moved between kinds of device is not cached, so a run that starts from the cache has
// the result that it would have had alone.
constexpr Query kSave{"save_start", R"sql(
  INSERT INTO starts (hash, device_kind, is_shared, point_names, point_steps, point_values)
  SELECT r.start_hash, a.device_kind, $2, curves.*
  FROM attempts a JOIN runs r ON r.id = a.run_id
  CROSS JOIN LATERAL (
    SELECT coalesce(array_agg(name), '{}'), coalesce(array_agg(step), '{}'),
           coalesce(array_agg(value), '{}')
    FROM metric_points WHERE attempt_id = a.id AND step <= r.start_steps) curves
  WHERE a.id = $1 AND a.trained_on = a.device_kind
  ON CONFLICT (hash, device_kind) DO UPDATE
  SET is_shared = excluded.is_shared, point_names = excluded.point_names,
      point_steps = excluded.point_steps, point_values = excluded.point_values
  RETURNING id)sql"};
constexpr Query kDropStartFiles{"drop_start_files", R"sql(
  DELETE FROM start_files WHERE start_id = $1)sql"};
constexpr Query kAddStartFiles{"add_start_files", R"sql(
  INSERT INTO start_files (start_id, path, blob_id)
  SELECT $1, * FROM unnest($2::text[], $3::bigint[]))sql"};

constexpr Query kBeginFromStart{"begin_from_start", R"sql(
  WITH started AS (
    UPDATE attempts a SET resumed_at_step = r.start_steps
    FROM runs r JOIN starts s ON s.hash = r.start_hash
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
constexpr Query kLoadStart{"load_start", R"sql(
  SELECT r.start_steps AS step, f.path, b.sha256, b.size_bytes, b.shared
  FROM attempts a JOIN runs r ON r.id = a.run_id
  JOIN starts s ON (s.hash, s.device_kind) = (r.start_hash, a.device_kind)
  CROSS JOIN LATERAL (SELECT * FROM start_files WHERE start_id = s.id ORDER BY path) f
  JOIN blobs b ON b.id = f.blob_id
  WHERE a.id = $1)sql"};

constexpr Query kReserveStart{"reserve_start", R"sql(
  SELECT pg_try_advisory_xact_lock(hashtext('fairsweep start'), hashtext($1::text || $2::text)))sql"};
constexpr Query kIsUnderWay{"start_is_under_way", R"sql(
  SELECT EXISTS (SELECT FROM starts_under_way WHERE hash = $1 AND device_kind = $2))sql"};

constexpr Query kOfRuns{"starts_of_runs", R"sql(
  SELECT DISTINCT start_hash FROM runs WHERE id = ANY($1::bigint[]) AND start_hash || '' <> '')sql"};
constexpr Query kLockStarts{"lock_starts", R"sql(
  SELECT id FROM starts WHERE hash = ANY($1::text[]) ORDER BY hash, device_kind FOR UPDATE)sql"};
constexpr Query kEvict{"evict_starts", R"sql(
  DELETE FROM starts WHERE hash = ANY($1::text[]))sql"};
constexpr Query kEvictOrphans{"evict_orphaned_starts", R"sql(
  DELETE FROM starts s
  WHERE id = ANY($1::bigint[]) AND NOT EXISTS (SELECT FROM runs WHERE start_hash = s.hash))sql"};

}  // namespace

std::optional<CheckpointFiles> HoldFiles(Transaction& tx, int64_t attempt_id,
                                         const v1::Checkpoint& checkpoint) {
  CheckpointFiles files;
  for (const auto& [path, blob] : checkpoint.files()) {
    const absl::StatusOr<StoredBlob> stored = HoldBlob(tx, blob);
    if (!stored.ok()) {
      LOG(WARNING) << "ignoring a checkpoint of attempt " << attempt_id << ": "
                   << stored.status().message();
      return std::nullopt;
    }
    files.paths.push_back(path);
    files.blob_ids.push_back(stored->id);
    files.is_shared |= blob.shared();
  }
  return files;
}

void SaveCheckpoint(Transaction& tx, int64_t run_id, int64_t attempt_id, int64_t step,
                    const CheckpointFiles& files, Setbacks& setbacks) {
  const pqxx::result advanced = tx.Run(kAdvance, run_id, attempt_id, step, files.is_shared);
  if (advanced.empty()) return;
  setbacks = {advanced[0][0].as<int>(), advanced[0][1].as<int>()};
  tx.Run(kDropCheckpointFiles, std::vector{run_id});
  tx.Run(kAddCheckpointFiles, run_id, files.paths, files.blob_ids);
}

void StartAfresh(Transaction& tx, int64_t run_id, int64_t attempt_id) {
  tx.Run(kStartAfresh, attempt_id);
  DropCheckpoints(tx, {run_id});
}

bool ResumeLiveAttempt(Transaction& tx, int64_t run_id) {
  const pqxx::result resumed = tx.Run(kResume, run_id);
  if (resumed.empty()) {
    DropCheckpoints(tx, {run_id});
    return false;
  }
  const auto [attempt, earlier, step] = resumed[0].as<int64_t, int64_t, int64_t>();
  tx.Run(kInheritPoints, attempt, earlier, step);
  NoteInheritedPoints(tx, attempt);
  return true;
}

v1::Checkpoint LoadCheckpoint(Transaction& tx, int64_t run_id) {
  return ToCheckpoint(tx.Run(kLoadCheckpoint, run_id));
}

void DropCheckpoints(Transaction& tx, const std::vector<int64_t>& run_ids) {
  if (run_ids.empty()) return;
  tx.Run(kDropCheckpointFiles, run_ids);
  tx.Run(kForgetCheckpoints, run_ids);
}

void SaveFinalFiles(Transaction& tx, int64_t attempt_id, const v1::AttemptEnding& ending) {
  std::map<std::string, v1::Blob> files(ending.outputs().begin(), ending.outputs().end());
  if (ending.has_weights()) files[""] = ending.weights();
  for (const auto& [path, blob] : files) {
    const absl::StatusOr<StoredBlob> stored = HoldBlob(tx, blob);
    if (stored.ok()) tx.Run(kSaveWeights, attempt_id, stored->id, path);
    LOG_IF(WARNING, !stored.ok()) << "attempt " << attempt_id << " has no "
                                  << (path.empty() ? "weights" : path) << ": "
                                  << stored.status().message();
  }
}

void CacheStart(Transaction& tx, int64_t attempt_id, const CheckpointFiles& files) {
  const auto saved = tx.Column<int64_t>(kSave, attempt_id, files.is_shared);
  if (saved.empty()) return;
  tx.Run(kDropStartFiles, saved.front());
  tx.Run(kAddStartFiles, saved.front(), files.paths, files.blob_ids);
}

void BeginFromStart(Transaction& tx, int64_t run_id) {
  const auto started = tx.Column<int64_t>(kBeginFromStart, run_id);
  if (!started.empty()) NoteInheritedPoints(tx, started.front());
}

v1::Checkpoint LoadStart(Transaction& tx, int64_t attempt_id) {
  return ToCheckpoint(tx.Run(kLoadStart, attempt_id));
}

bool ReserveStart(Transaction& tx, const std::string& hash, const std::string& device_kind) {
  // Two statements, so that the second sees what the lock's last holder started.
  return tx.Value<bool>(kReserveStart, hash, device_kind) &&
         !tx.Value<bool>(kIsUnderWay, hash, device_kind);
}

std::vector<std::string> StartsOf(Transaction& tx, const std::vector<int64_t>& run_ids) {
  return tx.Column<std::string>(kOfRuns, run_ids);
}

void EvictStarts(Transaction& tx, const std::vector<std::string>& hashes) {
  if (!hashes.empty()) tx.Run(kEvict, hashes);
}

void EvictOrphanedStarts(Transaction& tx, const std::vector<std::string>& hashes) {
  // Locked first, so that of two sweeps deleted at once, the later sees that the other has gone.
  if (!hashes.empty()) tx.Run(kEvictOrphans, tx.Column<int64_t>(kLockStarts, hashes));
}

}  // namespace fairsweep::store
