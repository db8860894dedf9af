#include "server/store/membership.h"

#include <algorithm>

#include "common/architectures/numerics.h"
#include "common/planning/looks.h"
#include "common/planning/run_hash.h"
#include "server/store/checkpoints.h"
#include "server/store/columns.h"
#include "server/store/stage_ones.h"
#include "server/store/transaction.h"
#include "server/store/work_signal.h"

namespace fairsweep::store {
namespace {

// Whoever locks several runs does so in the order of their hashes, which rules out deadlocks. The
// lock and the change are separate statements, so that the change sees all that came before it.

// An update that applies to no row still locks the row that it conflicts with.
constexpr Query kCreateOrLock{"create_or_lock_runs", R"sql(
  INSERT INTO runs (hash, numerics_version, stage_one, stage_one_steps)
  SELECT DISTINCT ON (1) hash COLLATE "C", $2::integer, stage_one, steps
  FROM unnest($1::text[], $3::text[], $4::bigint[]) wanted(hash, stage_one, steps) ORDER BY 1
  ON CONFLICT (hash) DO UPDATE SET failures = 0 WHERE false)sql"};

constexpr Query kCountToTrain{"count_runs_to_train", R"sql(
  SELECT count(DISTINCT wanted.hash COLLATE "C")
  FROM unnest($1::text[]) wanted(hash)
  LEFT JOIN runs r ON r.hash = wanted.hash COLLATE "C"
  WHERE r.id IS NULL OR NOT (
    EXISTS (SELECT FROM attempts
            WHERE run_id = r.id AND state IN ('running', 'succeeded', 'diverged')
              AND $2 IN ('any', trained_on)) OR
    EXISTS (SELECT FROM sweep_runs m JOIN sweeps s ON s.id = m.sweep_id
            WHERE m.run_id = r.id AND m.state || '' = 'queued' AND $2 IN ('any', s.device))))sql"};

// Of the attempts that suit the sweep's device, it adopts the first result, or the last that was
// let replace that; or else one in progress; or else a success that lacks its metric, as a failure.
constexpr Query kJoin{"join_runs", R"sql(
  INSERT INTO sweep_runs (sweep_id, cell_index, seed_index, seed, run_id, state, attempt_id,
                          beside_commands)
  SELECT $1, cell_index, seed_index, seed, r.id, coalesce(adopted.state, 'queued'),
         CASE WHEN adopted.state <> 'running' THEN adopted.id END,
         sweep.has_commands AND NOT (SELECT config ? 'command' FROM cells c
                                     WHERE (c.sweep_id, c.cell_index) = ($1, wanted.cell_index))
  FROM (SELECT device, has_commands FROM sweeps WHERE id = $1) sweep
  CROSS JOIN unnest($2::text[], $3::integer[], $4::integer[], $5::bigint[])
    wanted(hash, cell_index, seed_index, seed)
  JOIN runs r ON r.hash = wanted.hash COLLATE "C"
  LEFT JOIN LATERAL (
    SELECT id, judged.state FROM attempts a CROSS JOIN LATERAL (
      SELECT CASE WHEN a.state = 'running' THEN a.state ELSE state END FROM attempt_results
      WHERE (sweep_id, attempt_id) = ($1, a.id) LIMIT 1) judged(state)
    WHERE r.attempt_count > 0 AND run_id = r.id AND a.state IN ('running', 'succeeded', 'diverged')
      AND sweep.device IN ('any', trained_on)
    ORDER BY judged.state = 'failed', judged.state = 'running',
             CASE WHEN replaces IS NULL THEN number ELSE -number END LIMIT 1) adopted ON true)sql"};

constexpr Query kCountJoined{"count_joined_runs", R"sql(
  UPDATE sweeps SET run_count = run_count + $2 WHERE id = $1)sql"};

constexpr Query kCountSeeds{"count_seeds", R"sql(
  SELECT (SELECT coalesce(max(seed_index) + 1, 0) FROM sweep_runs
          WHERE (sweep_id, cell_index) = (c.sweep_id, c.cell_index))
  FROM cells c WHERE sweep_id = $1 ORDER BY cell_index)sql"};

constexpr Query kOrigin{"origin_of_sweep", R"sql(
  SELECT imported, (SELECT r.numerics_version FROM sweep_runs m JOIN runs r ON r.id = m.run_id
                    WHERE (m.sweep_id, m.cell_index, m.seed_index) = ($1, 0, 0)) AS numerics_version
  FROM sweeps WHERE id = $1)sql"};

constexpr Query kEarlierSweeps{"earlier_sweeps", R"sql(
  SELECT spec, look_count FROM sweeps s WHERE name = $1 AND NOT imported AND (
    SELECT true FROM unnest($2::text[]) wanted(hash)
    JOIN runs r ON r.hash = wanted.hash COLLATE "C"
    JOIN sweep_runs m ON m.run_id = r.id AND m.sweep_id + 0 = s.id
    WHERE m.attempt_id IS NOT NULL AND m.state || '' <> 'failed' LIMIT 1))sql"};

constexpr Query kLockEnded{"lock_ended_runs", R"sql(
  SELECT r.id FROM sweep_runs m JOIN runs r ON r.id = m.run_id
  WHERE m.sweep_id = $1 AND m.state NOT IN ('queued', 'running')
    AND ($2::text[] IS NULL OR m.state = ANY($2))
    AND ($3::integer[] IS NULL OR m.cell_index IN (SELECT unnest($3)))
    AND ($4::bigint[] IS NULL OR m.seed = ANY($4))
  ORDER BY r.hash FOR NO KEY UPDATE OF r)sql"};

// By run, not by cell: identical cells of one sweep share a run, and keep sharing its result.
constexpr Query kRequeue{"requeue_runs", R"sql(
  UPDATE sweep_runs m
  SET replacing = $3,
      state = coalesce((SELECT 'running' FROM attempts a, sweeps s
                        WHERE a.id = r.live_attempt_id AND s.id = $1
                          AND s.device IN ('any', a.trained_on)), 'queued')
  FROM runs r
  WHERE r.id = ANY($2::bigint[]) AND m.run_id = r.id AND m.sweep_id + 0 = $1
    AND m.state NOT IN ('queued', 'running')
  RETURNING EXISTS (SELECT FROM attempt_results WHERE (sweep_id, attempt_id) = ($1, m.attempt_id)
                                                  AND state IN ('succeeded', 'diverged')))sql"};

constexpr Query kLockOutstanding{"lock_outstanding_runs", R"sql(
  SELECT r.id FROM sweep_runs m JOIN runs r ON r.id = m.run_id
  WHERE m.state IN ('queued', 'running') AND m.sweep_id = $1
  ORDER BY r.hash FOR NO KEY UPDATE OF r)sql"};

constexpr Query kWithdraw{"withdraw_runs", R"sql(
  UPDATE sweep_runs m
  SET state = coalesce((SELECT state FROM attempt_results
                        WHERE (sweep_id, attempt_id) = ($1, m.attempt_id)), 'cancelled')
  WHERE m.state IN ('queued', 'running') AND m.sweep_id = $1)sql"};

constexpr Query kStopUnwanted{"stop_unwanted_attempts", R"sql(
  WITH stopped AS (
    UPDATE attempts a SET state = 'cancelled', ended_at = greatest(now(), started_at)
    FROM runs r
    WHERE r.id = ANY($1::bigint[]) AND a.id = r.live_attempt_id
      AND NOT EXISTS (SELECT FROM sweep_runs WHERE run_id = r.id AND state || '' = 'running')
    RETURNING a.run_id
  )
  UPDATE runs SET live_attempt_id = NULL FROM stopped WHERE id = stopped.run_id)sql"};

constexpr Query kResetUnwanted{"reset_unwanted_runs", R"sql(
  UPDATE runs r SET failures = 0, lost_leases = 0, failed_worker_id = NULL
  WHERE id = ANY($1::bigint[]) AND attempt_count > 0
    AND NOT EXISTS (SELECT FROM sweep_runs WHERE run_id = r.id AND state || '' IN ('queued', 'running'))
  RETURNING id)sql"};

constexpr Query kLockAll{"lock_all_runs", R"sql(
  SELECT r.id FROM sweep_runs m JOIN runs r ON r.id = m.run_id WHERE m.sweep_id = $1
  ORDER BY r.hash FOR UPDATE OF r)sql"};
constexpr Query kDeleteSweep{"delete_sweep", "DELETE FROM sweeps WHERE id = $1"};
constexpr Query kDeleteOrphans{"delete_orphaned_runs", R"sql(
  DELETE FROM runs r
  WHERE id = ANY($1::bigint[]) AND NOT EXISTS (SELECT FROM sweep_runs WHERE run_id = r.id))sql"};

}  // namespace

void RunRequest::Add(int cell_index, const nlohmann::json& config,
                     std::span<const int64_t> new_seeds, int first_seed_index) {
  const RunHasher hasher(config, kNumericsVersion);
  const std::optional<StageOne> stage_one = StageOneOf(config, kNumericsVersion);
  for (const int64_t seed : new_seeds) {
    cell_indexes.push_back(cell_index);
    seed_indexes.push_back(first_seed_index++);
    seeds.push_back(seed);
    hashes.push_back(hasher.Hash(seed));
    stage_one_hashes.push_back(stage_one ? std::optional(stage_one->hasher.Hash(seed))
                                         : std::nullopt);
    stage_one_steps.push_back(stage_one ? std::optional(stage_one->steps) : std::nullopt);
  }
}

RunRequest FirstRuns(const Plan& plan) {
  RunRequest request{.device = plan.spec.scheduling().device()};
  for (size_t i = 0; i < plan.cells.size(); ++i) {
    request.Add(plan.cells[i].index(), plan.configs[i], plan.seeds, 0);
  }
  return request;
}

int CountReusable(Transaction& tx, const RunRequest& request) {
  return request.size() - tx.Value<int>(kCountToTrain, request.hashes, request.device);
}

int JoinRuns(Transaction& tx, int64_t sweep_id, const RunRequest& request) {
  tx.Run(kCreateOrLock, request.hashes, kNumericsVersion, request.stage_one_hashes,
         request.stage_one_steps);
  const int reusable = CountReusable(tx, request);
  tx.Run(kJoin, sweep_id, request.hashes, request.cell_indexes, request.seed_indexes,
         request.seeds);
  tx.Run(kCountJoined, sweep_id, request.size());
  AnnounceWork(tx);
  return reusable;
}

int CountLooks(Transaction& tx, const v1::SweepSpec& spec, const RunRequest& request) {
  int looks = PlannedLookCount(spec.seeds());
  for (const auto row : tx.Run(kEarlierSweeps, spec.name(), request.hashes)) {
    v1::SweepSpec earlier;
    ReadMessage(row["spec"], earlier);
    looks = std::max(looks, LookCountAfter(spec, earlier, row["look_count"].as<int>()));
  }
  return looks;
}

std::vector<int> CountSeeds(Transaction& tx, int64_t sweep_id) {
  return tx.Column<int>(kCountSeeds, sweep_id);
}

absl::Status CheckTrainable(Transaction& tx, int64_t sweep_id) {
  const pqxx::result origin = tx.Run(kOrigin, sweep_id);
  if (origin[0]["imported"].as<bool>()) {
    return absl::FailedPreconditionError(
        "these results were imported, so nothing can be trained for them; import a newer file");
  }
  if (origin[0]["numerics_version"].as<int>() == kNumericsVersion) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "the trainer's arithmetic has changed since this sweep was made; submit its file again");
}

Requeued RerunRuns(Transaction& tx, int64_t sweep_id, const RunSelection& selection, bool replace) {
  const auto runs =
      tx.Column<int64_t>(kLockEnded, sweep_id, selection.states, selection.cells, selection.seeds);
  EvictStageOnes(tx, StageOnesOf(tx, runs));
  AnnounceWork(tx);
  const std::vector<bool> has_result = tx.Column<bool>(kRequeue, sweep_id, runs, replace);
  return {static_cast<int>(has_result.size()),
          static_cast<int>(std::ranges::count(has_result, true))};
}

int WithdrawRuns(Transaction& tx, int64_t sweep_id) {
  const auto runs = tx.Column<int64_t>(kLockOutstanding, sweep_id);
  const int withdrawn = tx.Run(kWithdraw, sweep_id).affected_rows();
  // Another sweep may have such a run queued, waiting for another kind of device.
  if (tx.Run(kStopUnwanted, runs).affected_rows() > 0) AnnounceWork(tx);
  DropCheckpoints(tx, tx.Column<int64_t>(kResetUnwanted, runs));
  return withdrawn;
}

int DeleteSweep(Transaction& tx, int64_t sweep_id) {
  const auto runs = tx.Column<int64_t>(kLockAll, sweep_id);
  WithdrawRuns(tx, sweep_id);
  tx.Run(kDeleteSweep, sweep_id);
  const std::vector<std::string> stage_ones = StageOnesOf(tx, runs);
  const int deleted = tx.Run(kDeleteOrphans, runs).affected_rows();
  EvictOrphanedStageOnes(tx, stage_ones);
  return deleted;
}

}  // namespace fairsweep::store
