#include "server/store/claims.h"

#include <algorithm>
#include <set>

#include "server/scheduling/fair_share.h"
#include "server/store/transaction.h"
#include "server/store/workers.h"

namespace fairsweep::store {
namespace {

// Hops from sweep to sweep through the queue's index, so neither the queue's length nor the number
// of finished sweeps matters.
constexpr Query kWaitingSweeps{"waiting_sweeps", R"sql(
  WITH RECURSIVE waiting(id) AS (
    SELECT 0::bigint
    UNION ALL
    SELECT (SELECT sweep_id FROM sweep_runs WHERE state = 'queued' AND sweep_id > waiting.id
            ORDER BY state, sweep_id LIMIT 1)
    FROM waiting WHERE id IS NOT NULL
  )
  SELECT id, (SELECT count(*) FROM sweep_runs WHERE state = 'running' AND sweep_id = waiting.id)
  FROM waiting WHERE id > 0)sql"};

// A run that failed on this worker is left for another one, if any is online.
constexpr Query kLockQueued{"lock_queued_runs", R"sql(
  SELECT r.id FROM sweep_runs m JOIN runs r ON r.id = m.run_id
  WHERE m.state = 'queued' AND m.sweep_id = $1 AND r.live_attempt_id IS NULL
    AND (r.failed_worker_id IS DISTINCT FROM $2 OR NOT EXISTS (
      SELECT FROM workers WHERE id <> $2 AND stopped_at IS NULL AND last_seen_at + lease > now()))
  ORDER BY m.seed_index, m.cell_index LIMIT $3
  FOR NO KEY UPDATE OF r SKIP LOCKED)sql"};

// A run may have been withdrawn just before it was locked, so only those that still move from
// queued to running get an attempt.
constexpr Query kStart{"start_attempts", R"sql(
  WITH moved AS (
    UPDATE sweep_runs SET state = 'running' WHERE run_id = ANY($1::bigint[]) AND state || '' = 'queued'
    RETURNING run_id
  ), started AS (
    INSERT INTO attempts (run_id, number, worker_id, slot, claim, device_kind, device_name,
                          lease_expires_at)
    SELECT r.id, r.attempt_count + 1, w.id, slot, $4, w.slot_kinds[slot + 1], w.slot_names[slot + 1],
           now() + w.lease
    FROM unnest($1::bigint[], $2::integer[]) chosen(run_id, slot)
    JOIN runs r ON r.id = chosen.run_id
    JOIN workers w ON w.id = $3
    WHERE r.id IN (SELECT run_id FROM moved)
    RETURNING id, run_id, slot
  )
  UPDATE runs r SET live_attempt_id = started.id, attempt_count = attempt_count + 1
  FROM started WHERE r.id = started.run_id
  RETURNING started.slot)sql"};

constexpr Query kAssignments{"assignments", R"sql(
  SELECT a.id, a.slot, r.hash,
         (SELECT c.config || jsonb_build_object('seed', m.seed)
          FROM sweep_runs m JOIN cells c USING (sweep_id, cell_index)
          WHERE m.run_id = r.id LIMIT 1) AS run
  FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE a.worker_id = $1 AND a.state = 'running' AND a.claim = $2)sql"};

std::vector<v1::Assignment> LoadAssignments(Transaction& tx, int64_t worker_id,
                                            const std::string& claim) {
  std::vector<v1::Assignment> assignments;
  for (const auto row : tx.Run(kAssignments, worker_id, claim)) {
    v1::Assignment& assignment = assignments.emplace_back();
    assignment.set_attempt_id(row["id"].as<int64_t>());
    assignment.set_slot(row["slot"].as<int>());
    assignment.set_run_id(row["hash"].view());
    assignment.set_run_json(row["run"].view());
  }
  return assignments;
}

std::vector<WaitingSweep> LoadWaitingSweeps(Transaction& tx) {
  std::vector<WaitingSweep> sweeps;
  for (const auto row : tx.Run(kWaitingSweeps)) {
    sweeps.push_back({row[0].as<int64_t>(), row[1].as<int>()});
  }
  return sweeps;
}

// Identical cells of one sweep bring the same run twice.
void RemoveRepeats(std::vector<int64_t>& runs) {
  std::set<int64_t> seen;
  std::erase_if(runs, [&](int64_t run) { return !seen.insert(run).second; });
}

}  // namespace

absl::StatusOr<std::vector<v1::Assignment>> ClaimRuns(Transaction& tx,
                                                      const v1::ClaimRunsRequest& request) {
  ASSIGN_OR_RETURN(const OpenWorker worker, LockWorker(tx, request.worker_id()));
  std::set<int> free(request.free_slots().begin(), request.free_slots().end());
  if (free.empty() || *free.begin() < 0 || *free.rbegin() >= worker.slot_count) {
    return absl::InvalidArgumentError("free_slots must name some of the session's slots");
  }
  std::vector<v1::Assignment> assignments = LoadAssignments(tx, worker.id, request.request_id());
  if (!assignments.empty()) return assignments;

  std::vector<WaitingSweep> sweeps = LoadWaitingSweeps(tx);
  if (sweeps.empty()) return assignments;
  while (!free.empty() && !sweeps.empty()) {
    const Share share = NextShare(sweeps, static_cast<int>(free.size()));
    WaitingSweep& sweep = sweeps[share.position];
    std::vector<int64_t> runs = tx.Column<int64_t>(kLockQueued, sweep.id, worker.id, share.slots);
    const bool is_drained = std::ssize(runs) < share.slots;
    if (!runs.empty()) {
      RemoveRepeats(runs);
      const std::vector<int> slots(free.begin(), std::next(free.begin(), std::ssize(runs)));
      for (const int slot : tx.Column<int>(kStart, runs, slots, worker.id, request.request_id())) {
        free.erase(slot);
        ++sweep.running;
      }
    }
    if (is_drained) sweeps.erase(sweeps.begin() + static_cast<ptrdiff_t>(share.position));
  }
  return LoadAssignments(tx, worker.id, request.request_id());
}

}  // namespace fairsweep::store
