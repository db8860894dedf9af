#include "server/store/membership.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "common/architectures/conventions.h"
#include "common/planning/run_config.h"
#include "common/planning/seeds.h"
#include "server/store/checkpoints.h"
#include "server/store/columns.h"
#include "server/store/reuse.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

// Whoever locks several runs does so in the order of their hashes, which rules out deadlocks. The
// lock and the change are separate statements, so that the change sees all that came before it.

// An update that applies to no row still locks the row that it conflicts with.
constexpr Query kCreateOrLock{"create_or_lock_runs", R"sql(
  INSERT INTO runs (hash, numerics_version, start_hash, start_steps, is_command)
  SELECT DISTINCT ON (1) hash COLLATE "C", $2::integer, start_hash, steps, is_command
  FROM unnest($1::text[], $3::text[], $4::bigint[], $5::boolean[])
    wanted(hash, start_hash, steps, is_command) ORDER BY 1
  ON CONFLICT (hash) DO UPDATE SET failures = 0 WHERE false)sql"};

// Of the attempts that suit the sweep's device, it adopts the first result, or the last that was
// let replace that; or else one in progress; or else a success that lacks its metric, as a failure.
// For a trial, an attempt that halted at its rung or beyond is a result too. A sweep that reuses
// none notes another sweep's result only for a new one to replace. Commands are all queued.
// It returns the runs that have had attempts, and are still to be trained.
constexpr Query kJoin{"join_runs", R"sql(
  WITH joined AS (
    INSERT INTO sweep_runs (sweep_id, cell_index, seed_index, seed, run_id, state, attempt_id,
                            supersedes, beside_commands, borrowed, unlike, rung)
    SELECT $1, cell_index, seed_index, seed, r.id,
           CASE WHEN adopted.state = 'running' OR NOT is_stale THEN adopted.state ELSE 'queued' END,
           CASE WHEN adopted.state <> 'running' AND NOT is_stale THEN adopted.id END,
           CASE WHEN adopted.state <> 'running' AND is_stale THEN adopted.id END,
           sweep.has_commands AND NOT r.is_command, unlike IS NOT NULL, unlike, rung
    FROM (SELECT device, has_commands, reuse = 'none' AS fresh FROM sweeps WHERE id = $1) sweep
    CROSS JOIN unnest($2::text[], $3::integer[], $4::integer[], $5::bigint[], $6::text[],
                      $7::bigint[]) wanted(hash, cell_index, seed_index, seed, unlike, rung)
    JOIN runs r ON r.hash = wanted.hash COLLATE "C"
    LEFT JOIN LATERAL (
      SELECT id, judged.state, fresh AND a.sweep_id IS DISTINCT FROM $1 AS is_stale FROM attempts a
      CROSS JOIN LATERAL (
        SELECT CASE WHEN a.state = 'running' THEN a.state ELSE state END FROM attempt_results
        WHERE (sweep_id, attempt_id) = ($1, a.id) LIMIT 1) judged(state)
      WHERE r.attempt_count > 0 AND NOT r.is_command AND run_id = r.id
        AND (a.state IN ('running', 'succeeded', 'diverged') OR a.halted_at >= rung)
        AND sweep.device IN ('any', trained_on)
      ORDER BY judged.state = 'failed', is_stale, judged.state = 'running',
               CASE WHEN replaces IS NULL THEN number ELSE -number END
      LIMIT 1) adopted ON true
    RETURNING run_id, state, borrowed)
  SELECT r.id, r.is_command, borrowed,
         r.live_attempt_id IS NULL AND NOT EXISTS (
           SELECT FROM attempts WHERE id = r.checkpoint_attempt_id AND sweep_id = $1) AS is_others
  FROM joined JOIN runs r ON r.id = run_id
  WHERE state = 'queued' AND (r.attempt_count > 0 OR borrowed))sql"};

constexpr Query kLockPlaces{"lock_runs_at_places", R"sql(
  SELECT r.id FROM unnest($2::integer[], $3::integer[]) place(cell_index, seed_index)
  CROSS JOIN LATERAL (
    SELECT run_id FROM sweep_runs
    WHERE (sweep_id, cell_index, seed_index) = ($1, place.cell_index, place.seed_index) LIMIT 1) m
  JOIN runs r ON r.id = m.run_id
  ORDER BY r.hash FOR UPDATE OF r)sql"};

constexpr Query kLeave{"leave_runs", R"sql(
  WITH gone AS (
    DELETE FROM sweep_runs m USING unnest($2::integer[], $3::integer[]) place(cell_index, seed_index)
    WHERE (m.sweep_id, m.cell_index, m.seed_index) = ($1, place.cell_index, place.seed_index)
    RETURNING 1)
  UPDATE sweeps SET run_count = run_count - (SELECT count(*) FROM gone) WHERE id = $1)sql"};

constexpr Query kCountJoined{"count_joined_runs", R"sql(
  UPDATE sweeps SET run_count = run_count + $2 WHERE id = $1 RETURNING reuse, local_key <> '')sql"};

constexpr Query kCountSeeds{"count_seeds", R"sql(
  SELECT (SELECT coalesce(max(seed_index) + 1, 0) FROM sweep_runs
          WHERE (sweep_id, cell_index) = (c.sweep_id, c.cell_index))
  FROM cells c WHERE sweep_id = $1 ORDER BY cell_index)sql"};

constexpr Query kOrigin{"origin_of_sweep", R"sql(
  SELECT imported, (SELECT r.numerics_version FROM sweep_runs m JOIN runs r ON r.id = m.run_id
                    WHERE m.sweep_id = $1 ORDER BY m.cell_index, m.seed_index LIMIT 1) AS numerics_version
  FROM sweeps WHERE id = $1)sql"};

constexpr Query kEarlierSweeps{"earlier_sweeps", R"sql(
  SELECT spec, look_count FROM sweeps s WHERE name = $1 AND NOT imported AND (
    SELECT true FROM unnest($2::text[]) wanted(hash)
    JOIN runs r ON r.hash = wanted.hash COLLATE "C"
    JOIN sweep_runs m ON m.run_id = r.id AND m.sweep_id + 0 = s.id
    WHERE m.attempt_id IS NOT NULL AND m.state || '' <> 'failed' LIMIT 1))sql"};

constexpr Query kLockEnded{"lock_ended_runs", R"sql(
  SELECT r.id FROM sweep_runs m JOIN runs r ON r.id = m.run_id
  WHERE m.sweep_id = $1 AND m.state NOT IN ('queued', 'running', 'halted', 'pruned')
    AND NOT m.borrowed
    AND ($2::text[] IS NULL OR m.state = ANY($2))
    AND ($3::integer[] IS NULL OR m.cell_index IN (SELECT unnest($3)))
    AND ($4::bigint[] IS NULL OR m.seed = ANY($4)) AND ($5::text = '' OR r.hash = $5)
  ORDER BY r.hash FOR NO KEY UPDATE OF r)sql"};

// By run, not by cell: identical cells of one sweep share a run, and keep sharing its result.
constexpr Query kRequeue{"requeue_runs", R"sql(
  UPDATE sweep_runs m
  SET replacing = $3, rung = CASE WHEN m.state NOT IN ('succeeded', 'diverged') THEN rung END,
     
      state = coalesce((SELECT 'running' FROM attempts a, sweeps s
                        WHERE a.id = r.live_attempt_id AND s.id = $1 AND NOT r.is_command
                          AND s.device IN ('any', a.trained_on)), 'queued')
  FROM runs r
  WHERE r.id = ANY($2::bigint[]) AND m.run_id = r.id AND m.sweep_id + 0 = $1
    AND m.state NOT IN ('queued', 'running', 'halted', 'pruned')
  RETURNING r.id, r.live_attempt_id IS NULL, EXISTS (
    SELECT FROM attempt_results WHERE (sweep_id, attempt_id) = ($1, m.attempt_id)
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

constexpr Query kWithdrawQueued{"withdraw_queued_runs", R"sql(
  UPDATE sweep_runs m SET (state, attempt_id) = (
    SELECT coalesce(kept.state, failure.state, 'cancelled'), coalesce(m.attempt_id, failure.id)
    FROM runs r
    LEFT JOIN attempts failure
      ON r.failures > 0 AND (failure.run_id, failure.number) = (r.id, r.attempt_count)
      AND (failure.state, failure.sweep_id) = ('failed', $1)
    LEFT JOIN LATERAL (SELECT state FROM attempt_results
                       WHERE (sweep_id, attempt_id) = ($1, m.attempt_id) LIMIT 1) kept ON true
    WHERE r.id = m.run_id)
  WHERE m.state = 'queued' AND m.sweep_id = $1)sql"};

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
    AND NOT EXISTS (SELECT FROM sweep_runs WHERE run_id = r.id AND state || '' IN ('queued', 'running')))sql"};

constexpr Query kLockAll{"lock_all_runs", R"sql(
  SELECT r.id FROM sweep_runs m JOIN runs r ON r.id = m.run_id WHERE m.sweep_id = $1
  ORDER BY r.hash FOR UPDATE OF r)sql"};
// Its commands' runs may stay for a sweep of other code, which has no use for these weights.
constexpr Query kDeleteSweep{"delete_sweep", R"sql(
  WITH gone AS (DELETE FROM sweeps WHERE id = $1 RETURNING name),
  forgotten AS (
    DELETE FROM part_items p USING gone WHERE p.sweep_name = gone.name
      AND NOT EXISTS (SELECT FROM sweeps WHERE name = gone.name AND id <> $1))
  DELETE FROM weights w USING attempts a
  WHERE a.run_id = ANY($2::bigint[]) AND w.attempt_id = a.id AND a.parts IS NOT NULL AND NOT EXISTS (
    SELECT FROM sweep_runs WHERE run_id = a.run_id AND sweep_id <> $1
      AND (attempt_id = a.id OR attempt_id IS NULL OR sweep_id = a.sweep_id)))sql"};
constexpr Query kDeleteOrphans{"delete_orphaned_runs", R"sql(
  DELETE FROM runs r
  WHERE id = ANY($1::bigint[]) AND NOT EXISTS (SELECT FROM sweep_runs WHERE run_id = r.id))sql"};

// Adopts the results of commands that need no worker to confirm them.
void AdoptCommands(Transaction& tx, int64_t sweep_id, const pqxx::result& queued, bool takes_any,
                   bool is_local) {
  std::vector<int64_t> runs;
  std::set<int64_t> borrowed;
  for (const auto row : queued) {
    if (row["is_command"].as<bool>()) runs.push_back(row["id"].as<int64_t>());
    if (row["borrowed"].as<bool>()) borrowed.insert(row["id"].as<int64_t>());
  }
  std::vector<StoredResult> results = FindStoredResults(tx, sweep_id, runs);
  std::erase_if(results, [&](const StoredResult& result) {
    if (borrowed.erase(result.run_id) > 0 || result.unlike.empty()) return false;
    return !takes_any || (!is_local && result.unlike != kNoRecord);
  });
  if (!borrowed.empty()) throw std::runtime_error("a result was deleted as it was being reused");
  Adopt(tx, sweep_id, results);
}

}  // namespace

void RunRequest::Add(int cell_index, const nlohmann::json& config,
                     std::span<const int64_t> new_seeds, int first_seed_index,
                     std::optional<int64_t> rung) {
  const RunHasher hasher(config, kNumericsVersion);
  const std::optional<SharedStart> start = SharedStartOf(config, kNumericsVersion);
  std::shared_ptr<nlohmann::json> command;
  if (config.contains("command")) {
    command = std::make_shared<nlohmann::json>(config);
    first_configs.try_emplace(cell_index, config);
    command->erase("files");
  }
  for (const int64_t seed : new_seeds) {
    borrowed.emplace_back();
    commands.push_back(command);
    rungs.push_back(rung);
    cell_indexes.push_back(cell_index);
    seed_indexes.push_back(first_seed_index++);
    seeds.push_back(seed);
    hashes.push_back(hasher.Hash(seed));
    start_hashes.push_back(start ? std::optional(start->hasher.Hash(seed)) : std::nullopt);
    start_steps.push_back(start ? std::optional(start->steps) : std::nullopt);
  }
}

RunRequest FirstRuns(const Plan& plan) {
  RunRequest request{.device = plan.spec.scheduling().device()};
  for (size_t i = 0; i < plan.cells.size(); ++i) {
    request.Add(plan.cells[i].index(), plan.configs[i], plan.seeds, 0);
  }
  return request;
}

void JoinRuns(Transaction& tx, int64_t sweep_id, const RunRequest& request) {
  std::vector<int> are_commands;
  are_commands.reserve(request.size());
  for (int i = 0; i < request.size(); ++i) are_commands.push_back(request.IsCommand(i) ? 1 : 0);
  tx.Run(kCreateOrLock, request.hashes, kNumericsVersion, request.start_hashes, request.start_steps,
         are_commands);
  const pqxx::result queued =
      tx.Run(kJoin, sweep_id, request.hashes, request.cell_indexes, request.seed_indexes,
             request.seeds, request.borrowed, request.rungs);
  const auto [reuse, is_local] =
      tx.Run(kCountJoined, sweep_id, request.size()).one_row().as<std::string, bool>();
  if (reuse == "none") {
    std::vector<int64_t> idle;
    for (const auto row : queued) {
      if (row["is_others"].as<bool>()) idle.push_back(row["id"].as<int64_t>());
    }
    DropCheckpoints(tx, idle);
    EvictStarts(tx, StartsOf(tx, idle));
  } else {
    AdoptCommands(tx, sweep_id, queued, reuse == "any", is_local);
  }
  AnnounceWork(tx);
}

std::vector<int64_t> LockRunsAt(Transaction& tx, int64_t sweep_id,
                                const std::vector<int>& cell_indexes,
                                const std::vector<int>& seed_indexes) {
  return tx.Column<int64_t>(kLockPlaces, sweep_id, cell_indexes, seed_indexes);
}

void RejoinRuns(Transaction& tx, int64_t sweep_id, const RunRequest& request) {
  const auto left = LockRunsAt(tx, sweep_id, request.cell_indexes, request.seed_indexes);
  if (!left.empty()) tx.Run(kLeave, sweep_id, request.cell_indexes, request.seed_indexes);
  JoinRuns(tx, sweep_id, request);
  if (!left.empty()) tx.Run(kDeleteOrphans, left);
}

int CountLooks(Transaction& tx, const v1::SweepSpec& spec, const RunRequest& request) {
  int looks = PlannedLookCount(spec);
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
  if (origin[0]["numerics_version"].as<int>(kNumericsVersion) == kNumericsVersion) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(
      "the trainer's arithmetic has changed since this sweep was made; submit its file again");
}

Requeued RerunRuns(Transaction& tx, int64_t sweep_id, const RunSelection& selection,
                   const v1::RerunRunsRequest& request) {
  const auto runs = tx.Column<int64_t>(kLockEnded, sweep_id, selection.states, selection.cells,
                                       selection.seeds, request.only_run());
  EvictStarts(tx, StartsOf(tx, runs));
  AnnounceWork(tx);
  Requeued requeued{};
  std::vector<int64_t> from_the_start;
  for (const auto row : tx.Run(kRequeue, sweep_id, runs, request.replace())) {
    const auto [run, is_idle, has_result] = row.as<int64_t, bool, bool>();
    ++requeued.runs;
    requeued.with_results += has_result ? 1 : 0;
    if (is_idle && (request.fresh() || has_result)) from_the_start.push_back(run);
  }
  DropCheckpoints(tx, from_the_start);
  return requeued;
}

void WithdrawQueuedRuns(Transaction& tx, int64_t sweep_id) {
  const auto runs = tx.Column<int64_t>(kLockOutstanding, sweep_id);
  tx.Run(kWithdrawQueued, sweep_id);
  tx.Run(kResetUnwanted, runs);
}

int WithdrawRuns(Transaction& tx, int64_t sweep_id) {
  const auto runs = tx.Column<int64_t>(kLockOutstanding, sweep_id);
  const int withdrawn = tx.Run(kWithdraw, sweep_id).affected_rows();
  // Another sweep may have such a run queued, waiting for its turn or another kind of device.
  if (tx.Run(kStopUnwanted, runs).affected_rows() > 0) AnnounceWork(tx);
  tx.Run(kResetUnwanted, runs);
  return withdrawn;
}

int DeleteSweep(Transaction& tx, int64_t sweep_id) {
  const auto runs = tx.Column<int64_t>(kLockAll, sweep_id);
  WithdrawRuns(tx, sweep_id);
  tx.Run(kDeleteSweep, sweep_id, runs);
  const std::vector<std::string> starts = StartsOf(tx, runs);
  const int deleted = tx.Run(kDeleteOrphans, runs).affected_rows();
  EvictOrphanedStarts(tx, starts);
  return deleted;
}

}  // namespace fairsweep::store
