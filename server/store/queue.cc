#include "server/store/queue.h"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/strings/str_replace.h"
#include "common/rpc/convert.h"
#include "server/scheduling/fair_share.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/checkpoints.h"
#include "server/store/transaction.h"
#include "server/store/workers.h"

namespace fairsweep::store {
namespace {

// Hops from sweep to sweep through the queue's index, so neither the queue's length nor the number
// of finished sweeps matters. A lone sweep has no share to keep to, so its runs are not counted.
constexpr Query kWaitingSweeps{"waiting_sweeps", R"sql(
  WITH RECURSIVE waiting(id) AS (
    SELECT 0::bigint
    UNION ALL
    SELECT (SELECT sweep_id FROM sweep_runs WHERE state = 'queued' AND sweep_id > waiting.id
            ORDER BY state, sweep_id LIMIT 1)
    FROM waiting WHERE id IS NOT NULL
  )
  SELECT id, CASE count(*) OVER () WHEN 1 THEN 0 ELSE
               (SELECT count(*) FROM sweep_runs WHERE state = 'running' AND sweep_id = waiting.id) END,
         priority, lacks_commands
  FROM waiting CROSS JOIN LATERAL (
    SELECT priority, has_commands AND ($1::integer & 4 = 0 OR $2::bigint[] && unlike_workers) AS lacks_commands
    FROM sweeps WHERE id = waiting.id AND NOT paused AND needs & ~$1::integer = 0
      AND (has_commands OR $1::integer & 16 <> 0) LIMIT 1) s)sql"};

// Takes $3 runs of sweep $1 for worker $2. A session may outlive an upgrade of the servers, so its
// numerics are checked here too.
// Unless $6 is NULL, it steps over runs whose shared start is in $6 or under way, which are at most
// the siblings of those in progress.
// A run is left for a healthy worker that meets its needs, if one is online, when this one does
// not, or when it has failed and this worker is where it failed or is unhealthy. The scalar
// subqueries cost other runs nothing, and unlike EXISTS never scan a whole table.
// $7 is empty, or a team with worker $2. Runs that failed on one of those are given too, and
// marked.
constexpr std::string_view kLockQueuedWhere = R"sql(
  SELECT r.id, CASE WHEN r.start_hash IS NOT NULL AND (
           SELECT id FROM starts WHERE hash = r.start_hash AND device_kind = $5) IS NULL
         THEN r.start_hash END AS uncached, r.failed_worker_id = ANY($7::bigint[]) AS has_failed_here
  FROM sweep_runs m JOIN runs r ON r.id = m.run_id
  WHERE {queued} AND m.sweep_id = $1 AND r.live_attempt_id IS NULL
    AND r.numerics_version = (SELECT numerics_version FROM workers WHERE id = $2)
    AND (r.is_command OR (SELECT NOT lacks_trainer FROM workers WHERE id = $2))
    AND (r.start_hash IS NULL OR $6::text[] IS NULL OR (r.start_hash <> ALL($6) AND (
      SELECT 1 FROM starts_under_way WHERE (hash, device_kind) = (r.start_hash, $5) LIMIT 1) IS NULL))
    AND ((SELECT offers FROM workers WHERE id = $2) & r.needs = r.needs
         AND (r.failed_worker_id IS NULL OR (r.failed_worker_id <> $2 AND
              (SELECT quick_failures < $4 FROM workers WHERE id = $2)))
      OR r.failed_worker_id = ANY($7::bigint[])
      OR NOT EXISTS (SELECT FROM able_workers WHERE sweep_id = $1 AND id <> $2 AND is_online
                       AND quick_failures < $4 AND r.needs & ~offers = 0
                       AND (r.is_command OR offers & 16 <> 0)))
  ORDER BY m.seed_index, m.cell_index LIMIT $3
  FOR NO KEY UPDATE OF r SKIP LOCKED)sql";

// Each of the two reads an index that holds only what the worker may take.
Query LockQueued(bool without_commands) {
  const auto where = [](std::string_view queued) {
    return absl::StrReplaceAll(kLockQueuedWhere, {{"{queued}", queued}});
  };
  static const std::string all = where("m.state = 'queued'");
  static const std::string built_in = where("m.beside_commands AND m.state || '' = 'queued'");
  return without_commands ? Query{"lock_queued_built_in_runs", built_in}
                          : Query{"lock_queued_runs", all};
}

// Every sweep that has the run queued, and that this device suits, comes along, but for a command,
// whose surroundings may differ between sweeps. A run may have been withdrawn just before it was
// locked, so only those that some sweep came along for get an attempt.
constexpr Query kStartAttempts{"start_attempts", R"sql(
  WITH moved AS (
    UPDATE sweep_runs m SET state = 'running'
    WHERE run_id = ANY($1::bigint[]) AND state || '' = 'queued'
      AND (SELECT device FROM sweeps WHERE id = m.sweep_id) IN ('any', $5)
      AND (m.sweep_id + 0 = $6 OR NOT (SELECT is_command FROM runs WHERE id = m.run_id))
    RETURNING run_id
  ), started AS (
    INSERT INTO attempts (run_id, number, worker_id, slot, claim, device_kind, device_name,
                          trained_on, lease_expires_at, kernels, sweep_id, revision)
    SELECT r.id, r.attempt_count + 1, w.id, slot, chosen.claim, $5, w.slot_names[slot + 1], $5, now() + w.lease,
           w.kernels, $6, (SELECT revision FROM sweeps WHERE id = $6)
    FROM unnest($1::bigint[], $2::integer[], $3::bigint[], $4::text[])
         chosen(run_id, slot, worker_id, claim)
    JOIN runs r ON r.id = chosen.run_id
    CROSS JOIN LATERAL (SELECT * FROM workers WHERE id = chosen.worker_id LIMIT 1) w
    WHERE chosen.run_id = ANY(ARRAY(SELECT run_id FROM moved))
    RETURNING id, run_id, slot, worker_id
  )
  UPDATE runs r SET live_attempt_id = started.id, attempt_count = attempt_count + 1,
                    live_points = 0, live_log_bytes = 0
  FROM started WHERE r.id = started.run_id
  RETURNING r.id, started.slot, started.worker_id, r.checkpoint_step, r.start_steps)sql"};

// An attempt may take as long as the most patient of its sweeps allows.
constexpr Query kAssignments{"assignments", R"sql(
  SELECT asked.position, a.id, a.slot, a.run_id, a.resumed_at_step, r.checkpoint_step, r.start_steps, r.hash, wanted.run,
         wanted.timeout, owner.*, wanted.is_check, wanted.rung,
         concat(a.sweep_id, CASE WHEN wanted.is_rerun THEN '/' || a.id END) AS generation
  FROM unnest($1::bigint[], $2::text[]) WITH ORDINALITY asked(worker_id, claim, position)
  CROSS JOIN LATERAL (
    SELECT * FROM attempts WHERE worker_id = asked.worker_id AND state = 'running' AND claim = asked.claim
    OFFSET 0) a
  CROSS JOIN LATERAL (SELECT * FROM runs WHERE id = a.run_id OFFSET 0) r
  LEFT JOIN LATERAL (
    SELECT ignore, mentioned_paths, local_key FROM sweeps
    WHERE r.is_command AND id = a.sweep_id LIMIT 1) owner ON true
  CROSS JOIN LATERAL (
    SELECT m.rung, r.is_command AND (SELECT state IN ('succeeded', 'diverged', 'failed') FROM attempts
                                     WHERE id = m.attempt_id) AS is_rerun,
           (SELECT config FROM cells WHERE (sweep_id, cell_index) = (m.sweep_id, m.cell_index))
             || coalesce((SELECT config FROM tuned_runs WHERE (sweep_id, cell_index, seed_index)
                            = (m.sweep_id, m.cell_index, m.seed_index)), '{}')
             || jsonb_build_object('seed', m.seed, 'numerics_version', r.numerics_version) AS run,
           (SELECT extract(epoch FROM timeout) FROM sweeps WHERE id = m.sweep_id) AS timeout,
           CASE WHEN r.is_command AND NOT m.replacing THEN (
             SELECT state IN ('succeeded', 'diverged') FROM attempt_results
             WHERE (sweep_id, attempt_id) = (m.sweep_id, m.attempt_id)) END AS is_check
    FROM sweep_runs m WHERE m.run_id = r.id AND m.state || '' = 'running'
    ORDER BY timeout DESC NULLS FIRST LIMIT 1) wanted)sql"};

using Team = std::vector<Claimant*>;

void LoadAssignments(Transaction& tx, const Team& claimants) {
  std::vector<int64_t> workers;
  std::vector<std::string> claims;
  for (const Claimant* claimant : claimants) {
    workers.push_back(claimant->worker->id);
    claims.push_back(claimant->claim);
  }
  for (const auto row : tx.Run(kAssignments, workers, claims)) {
    v1::Assignment& assignment =
        claimants.at(row["position"].as<size_t>() - 1)->taken.assignments.emplace_back();
    assignment.set_attempt_id(row["id"].as<int64_t>());
    assignment.set_slot(row["slot"].as<int>());
    assignment.set_run_id(row["hash"].view());
    assignment.set_run_json(row["run"].view());
    assignment.set_local_key(row["local_key"].view());
    assignment.set_generation(row["generation"].view());
    assignment.set_is_check(row["is_check"].as<bool>(false));
    for (const auto& [column, list] :
         {std::pair{"ignore", assignment.mutable_ignore()},
          std::pair{"mentioned_paths", assignment.mutable_mentioned_paths()}}) {
      for (const auto& entry : nlohmann::json::parse(row[column].as<std::string>("[]"))) {
        list->Add(entry.get<std::string>());
      }
    }
    if (!row["timeout"].is_null()) {
      *assignment.mutable_timeout() = ToProto(absl::Seconds(row["timeout"].as<double>()));
    }
    if (!row["start_steps"].is_null()) assignment.set_shared_step(row["start_steps"].as<int64_t>());
    if (!row["rung"].is_null()) assignment.set_rung(row["rung"].as<int64_t>());
    if (row["resumed_at_step"].is_null()) continue;
    v1::Checkpoint start = row["checkpoint_step"].is_null()
                               ? LoadStart(tx, assignment.attempt_id())
                               : LoadCheckpoint(tx, row["run_id"].as<int64_t>());
    if (!start.files().empty()) *assignment.mutable_resume_from() = std::move(start);
  }
}

struct Waiting {
  std::vector<WaitingSweep> sweeps;
  // Those with commands that a worker does not allow, or has not the surroundings for.
  std::set<int64_t> partly_barred;
};

Waiting LoadWaitingSweeps(Transaction& tx, int offers, const std::vector<int64_t>& workers) {
  Waiting waiting;
  for (const auto row : tx.Run(kWaitingSweeps, offers, workers)) {
    const auto id = row[0].as<int64_t>();
    waiting.sweeps.push_back({id, row[1].as<int>(), row[2].as<int>()});
    if (row[3].as<bool>()) waiting.partly_barred.insert(id);
  }
  return waiting;
}

// Of locked runs, leaves out those that would repeat a shared start: of an earlier one among them,
// or of a run that another worker is taking just now, as happens when a sweep wakes them all.
// Every uncached start that it meets joins `taken`.
std::vector<int64_t> WithoutRepeats(Transaction& tx, const pqxx::result& locked,
                                    const std::string& device_kind,
                                    std::vector<std::string>& taken) {
  std::vector<int64_t> runs;
  for (const auto row : locked) {
    if (const auto start = row["uncached"].as<std::optional<std::string>>()) {
      if (std::ranges::find(taken, *start) != taken.end()) continue;
      taken.push_back(*start);
      if (!ReserveStart(tx, *start, device_kind)) continue;
    }
    runs.push_back(row["id"].as<int64_t>());
  }
  // Other workers skip the rest while they are locked, and must not go on waiting for work.
  if (std::ssize(runs) < locked.size()) AnnounceWork(tx);
  return runs;
}

std::vector<int64_t> IdsOf(const pqxx::result& locked) {
  std::vector<int64_t> runs;
  for (const auto row : locked) runs.push_back(row["id"].as<int64_t>());
  return runs;
}

int FreeSlots(const Team& team) {
  int count = 0;
  for (const Claimant* claimant : team) count += static_cast<int>(claimant->free.size());
  return count;
}

// Takes a free slot for each attempt that it starts, and returns how many.
int StartAttempts(Transaction& tx, const Team& team, int64_t sweep_id, std::vector<int64_t> runs) {
  if (runs.empty()) return 0;
  std::set<int64_t> seen;  // Identical cells of one sweep bring the same run twice.
  std::erase_if(runs, [&](int64_t run) { return !seen.insert(run).second; });
  std::vector<int> slots;
  std::vector<int64_t> workers;
  std::vector<std::string> claims;
  std::map<int64_t, Claimant*> by_worker;
  for (Claimant* claimant : team) {
    by_worker[claimant->worker->id] = claimant;
    for (const int slot : claimant->free | std::views::take(runs.size() - slots.size())) {
      slots.push_back(slot);
      workers.push_back(claimant->worker->id);
      claims.push_back(claimant->claim);
    }
  }
  const pqxx::result started = tx.Run(kStartAttempts, runs, slots, workers, claims,
                                      team.front()->worker->device_kind, sweep_id);
  for (const auto row : started) {
    by_worker.at(row["worker_id"].as<int64_t>())->free.erase(row["slot"].as<int>());
    const auto run = row["id"].as<int64_t>();
    const bool resumes = !row["checkpoint_step"].is_null() && ResumeLiveAttempt(tx, run);
    if (!resumes && !row["start_steps"].is_null()) BeginFromStart(tx, run);
  }
  return started.size();
}

// Gives runs to workers that are alike. Returns false if it came to one that may suit only some of
// them, so that they must be served one by one.
bool Serve(Transaction& tx, const Team& team, int64_t& last_served) {
  const OpenWorker& first = *team.front()->worker;
  std::vector<int64_t> workers;
  for (const Claimant* claimant : team) workers.push_back(claimant->worker->id);
  auto [sweeps, partly_barred] = LoadWaitingSweeps(tx, first.offers, workers);
  if (team.size() == 1) workers.clear();
  std::vector<std::string> taken_starts;
  while (FreeSlots(team) > 0 && !sweeps.empty()) {
    const Share share = NextShare(sweeps, FreeSlots(team), last_served);
    WaitingSweep& sweep = sweeps[share.position];
    if (team.size() > 1 && partly_barred.contains(sweep.id)) return false;
    const pqxx::result locked =
        tx.Run(LockQueued(partly_barred.contains(sweep.id)), sweep.id, first.id, share.slots,
               kUnhealthyFailures, first.device_kind,
               sweep.only_repeats ? std::nullopt : std::optional(taken_starts), workers);
    for (const auto row : locked) {
      if (row["has_failed_here"].as<bool>(false)) return false;
    }
    const std::vector<int64_t> runs =
        sweep.only_repeats ? IdsOf(locked)
                           : WithoutRepeats(tx, locked, first.device_kind, taken_starts);
    const int started = StartAttempts(tx, team, sweep.id, runs);
    sweep.running += started;
    if (started > 0) last_served = sweep.id;
    if (locked.size() < share.slots && std::exchange(sweep.only_repeats, true)) {
      sweeps.erase(sweeps.begin() + static_cast<ptrdiff_t>(share.position));
    }
  }
  return true;
}

// What decides which runs a worker may take. One that is unhealthy is like no other.
auto KindOf(const OpenWorker& worker) {
  return std::tuple(worker.offers, worker.device_kind, worker.numerics_version,
                    worker.quick_failures >= kUnhealthyFailures ? worker.id : 0);
}

}  // namespace

int64_t TakeRuns(Transaction& tx, std::span<Claimant> claimants, int64_t last_served) {
  std::map<decltype(KindOf({})), Team> teams;
  Team answered;
  for (Claimant& claimant : claimants) {
    if (claimant.worker->has_claimed) {
      answered.push_back(&claimant);
    } else if (claimant.free.empty()) {
      continue;
    } else if (const absl::Duration rest = RestLeft(tx, *claimant.worker);
               rest > absl::ZeroDuration()) {
      claimant.taken.rest = rest;
    } else {
      teams[KindOf(*claimant.worker)].push_back(&claimant);
    }
  }
  for (const auto& [kind, team] : teams) {
    const int offered = FreeSlots(team);
    if (!Serve(tx, team, last_served)) {
      for (Claimant* claimant : team) Serve(tx, {claimant}, last_served);
    }
    if (FreeSlots(team) < offered) answered.insert(answered.end(), team.begin(), team.end());
  }
  if (!answered.empty()) LoadAssignments(tx, answered);
  return last_served;
}

}  // namespace fairsweep::store
