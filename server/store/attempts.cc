#include "server/store/attempts.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "common/rpc/protocol.h"
#include "nlohmann/json.hpp"
#include "server/scheduling/retry_policy.h"
#include "server/store/checkpoints.h"
#include "server/store/columns.h"
#include "server/store/commands.h"
#include "server/store/measurements.h"
#include "server/store/transaction.h"
#include "server/store/workers.h"

namespace fairsweep::store {
namespace {

// The fence. Liveness is read from the locked row of the run, which PostgreSQL reads again if it
// had to wait for it.
constexpr Query kLockReported{"lock_reported_attempts", R"sql(
  SELECT a.id, a.run_id, r.failures, r.lost_leases, r.checkpoint_step, r.is_command, a.sweep_id,
         r.start_steps, a.state, r.live_points, r.live_log_bytes,
         r.live_attempt_id IS NOT DISTINCT FROM a.id AS live,
         extract(epoch FROM now() - a.started_at) AS seconds, a.worker_id
  FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE a.id = ANY($1::bigint[]) AND a.worker_id + 0 = ANY($2::bigint[])
  ORDER BY r.hash FOR NO KEY UPDATE OF r)sql"};

constexpr Query kLockOfWorker{"lock_attempts_of_worker", R"sql(
  SELECT a.id, a.run_id, r.failures, r.lost_leases, r.checkpoint_step, r.is_command
  FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE a.worker_id = $1 AND a.state = 'running' AND r.live_attempt_id = a.id
  ORDER BY r.hash FOR NO KEY UPDATE OF r)sql"};

constexpr Query kNow{"lease_clock", "SELECT extract(epoch FROM now())"};

constexpr Query kLockExpired{"lock_expired_attempts", R"sql(
  SELECT a.id, a.run_id, r.failures, r.lost_leases, r.checkpoint_step, r.is_command
  FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE a.state = 'running' AND a.lease_expires_at < now()
    AND (SELECT lease FROM workers WHERE id = a.worker_id) <= make_interval(secs => $1)
  LIMIT 1000 FOR NO KEY UPDATE OF r, a SKIP LOCKED)sql"};

constexpr Query kDropUnread{"drop_unread_metrics", R"sql(
  WITH noted AS (UPDATE attempts SET unread = $2 WHERE id = $1)
  DELETE FROM latest_metrics WHERE attempt_id = $1 AND $2::jsonb ? name)sql"};

constexpr Query kNoteExtremes{"note_extremes", "SELECT note_extremes($1)"};

// Those that lack the metric of every sweep that waits for them.
constexpr Query kWithoutResults{"attempts_without_results", R"sql(
  SELECT a.id, min(result.error) AS error, bool_or(result.is_unread) AS is_unread
  FROM attempts a
  JOIN sweep_runs m ON m.run_id = a.run_id AND m.state || '' = 'running'
  CROSS JOIN LATERAL (SELECT state, error, is_unread FROM attempt_results
                      WHERE (sweep_id, attempt_id) = (m.sweep_id, a.id) LIMIT 1) result
  WHERE a.id = ANY($1::bigint[]) GROUP BY a.id HAVING bool_and(result.state = 'failed'))sql"};

constexpr Query kReportedNames{"reported_names", R"sql(
  SELECT name FROM latest_metrics WHERE attempt_id = $1 ORDER BY name LIMIT $2)sql"};
constexpr Query kLastLines{"last_log_lines", R"sql(
  SELECT left(text, 200) FROM (
    SELECT number, text FROM log_lines WHERE attempt_id = $1 ORDER BY number DESC LIMIT 5) tail
  ORDER BY number)sql"};

constexpr Query kNoteTimeout{"note_timeout", "UPDATE runs SET timed_out = $2 WHERE id = $1"};

constexpr Query kAreAwaited{"runs_are_awaited", R"sql(
  SELECT EXISTS (SELECT FROM sweep_runs WHERE run_id = ANY($1::bigint[]) AND state || '' = 'queued'))sql"};

// Each waiting sweep judges a success by its own metric. One that has a result keeps it, unless it
// asked to replace it and there is a new one. One that wants more than a halt gave queues it again.
constexpr Query kEndAttempts{"end_attempts", R"sql(
  WITH ended AS (
    UPDATE attempts a
    SET state = e.state, halted_at = e.halted_at, cpu_seconds = e.cpu_seconds,
        error = e.error, ended_at = greatest(now(), started_at),
        replaces = CASE WHEN a.number > 1 AND e.run_state IN ('succeeded', 'diverged', 'halted')
        THEN (
          SELECT first FROM sweep_runs m CROSS JOIN LATERAL (
            SELECT coalesce(replaces, other_result) FROM attempt_results
            WHERE (sweep_id, attempt_id) = (m.sweep_id, coalesce(m.supersedes, m.attempt_id))
              AND state IN ('succeeded', 'diverged', 'halted') LIMIT 1) old(first)
          WHERE m.run_id = a.run_id AND m.state || '' = 'running'
            AND (m.replacing OR m.supersedes IS NOT NULL) LIMIT 1) END
    FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[], $5::integer[], $6::integer[],
                $7::bigint[], $8::double precision[])
         e(id, state, error, run_state, failures, lost_leases, halted_at, cpu_seconds)
    WHERE a.id = e.id
    RETURNING e.*, a.run_id, a.worker_id
  ), freed AS (
    UPDATE runs r
    SET live_attempt_id = NULL, failures = e.failures, lost_leases = e.lost_leases,
        failed_worker_id = CASE WHEN e.run_state <> 'queued' THEN NULL
                                WHEN e.state = 'failed' THEN e.worker_id
                                ELSE r.failed_worker_id END
    FROM ended e WHERE r.id = e.run_id
  )
  UPDATE sweep_runs m
  SET supersedes = CASE WHEN e.run_state NOT IN ('succeeded', 'diverged', 'halted')
                        THEN supersedes END,
      (state, attempt_id) = (
    SELECT CASE WHEN keeps AND fresh <> 'queued' THEN kept ELSE fresh END,
           CASE WHEN keeps OR fresh = 'queued' THEN m.attempt_id ELSE e.id END
    FROM (SELECT (SELECT state FROM attempt_results
                  WHERE (sweep_id, attempt_id) = (m.sweep_id, m.attempt_id)),
                 CASE WHEN e.run_state = 'halted' AND (m.rung <= e.halted_at) IS NOT TRUE THEN 'queued'
                   WHEN e.run_state <> 'succeeded' THEN e.run_state ELSE (
                   SELECT state FROM attempt_results
                   WHERE (sweep_id, attempt_id) = (m.sweep_id, e.id)) END OFFSET 0) states(kept, fresh),
         LATERAL (SELECT kept IN ('succeeded', 'diverged')
                         AND NOT (m.replacing AND fresh IN ('succeeded', 'diverged'))) choice(keeps))
  FROM ended e WHERE m.run_id = e.run_id AND m.state || '' = 'running')sql"};

// A live attempt whose run is locked.
struct Ended {
  int64_t id;
  int64_t run_id;
  Setbacks setbacks;
  bool has_checkpoint;
  bool is_command;
  Ending ending;
  absl::Duration duration;
  // If not empty, its surroundings changed under it, so that it counts as a failure. A success is
  // stored as one all the same, for a sweep that takes any result.
  std::string changed;
  std::optional<int64_t> halted_at;
  std::optional<double> cpu_seconds;
};

Ended ToEnded(const pqxx::row_ref& row, Ending ending) {
  return {.id = row["id"].as<int64_t>(),
          .run_id = row["run_id"].as<int64_t>(),
          .setbacks = {row["failures"].as<int>(), row["lost_leases"].as<int>()},
          .has_checkpoint = !row["checkpoint_step"].is_null(),
          .is_command = row["is_command"].as<bool>(),
          .ending = std::move(ending)};
}

std::vector<Fate> End(Transaction& tx, const std::vector<Ended>& attempts,
                      const RetryLimits& limits) {
  if (attempts.empty()) return {};
  std::vector<Fate> fates;
  std::vector<int64_t> ids;
  std::vector<std::string> states;
  std::vector<std::string> errors;
  std::vector<std::string> run_states;
  std::vector<int> failures;
  std::vector<int> lost_leases;
  std::vector<int64_t> needless_checkpoints;
  std::vector<std::optional<int64_t>> halted_at;
  std::vector<std::optional<double>> cpu_seconds;
  std::vector<int64_t> awaited;
  bool requeued = false;
  for (const Ended& attempt : attempts) {
    Ending ending = attempt.ending;
    const bool is_void = !attempt.changed.empty() && ending.state != v1::ATTEMPT_STATE_RELEASED;
    const Transition next =
        AfterAttempt(is_void ? v1::ATTEMPT_STATE_FAILED : ending.state, attempt.setbacks, limits);
    if (is_void && ending.state != v1::ATTEMPT_STATE_FAILED) {
      ending.error = "this changed while it ran: " + attempt.changed;
      if (next.state == v1::RUN_STATE_FAILED) ending.state = v1::ATTEMPT_STATE_FAILED;
    }
    fates.push_back({ending.state, next.state});
    ids.push_back(attempt.id);
    states.push_back(ToColumn(ending.state));
    errors.push_back(ending.error);
    cpu_seconds.push_back(attempt.cpu_seconds);
    halted_at.push_back(ending.state == v1::ATTEMPT_STATE_HALTED ? attempt.halted_at
                                                                 : std::nullopt);
    if (attempt.is_command || attempt.halted_at) awaited.push_back(attempt.run_id);
    run_states.push_back(ToColumn(next.state));
    failures.push_back(next.setbacks.failures);
    lost_leases.push_back(next.setbacks.lost_leases);
    requeued |= next.state == v1::RUN_STATE_QUEUED;
    const bool has_result = IsResult(next.state);
    if (attempt.has_checkpoint && (has_result || !attempt.changed.empty())) {
      needless_checkpoints.push_back(attempt.run_id);
    }
  }
  tx.Run(kEndAttempts, ids, states, errors, run_states, failures, lost_leases, halted_at,
         cpu_seconds);
  DropCheckpoints(tx, needless_checkpoints);
  // Other sweeps wait their turn at a command's run, or to take a trial further.
  if (requeued || (!awaited.empty() && tx.Value<bool>(kAreAwaited, awaited))) AnnounceWork(tx);
  return fates;
}

std::vector<Fate> EndAll(Transaction& tx, const pqxx::result& locked, const Ending& ending,
                         const RetryLimits& limits) {
  std::vector<Ended> attempts;
  for (const auto row : locked) attempts.push_back(ToEnded(row, ending));
  return End(tx, attempts, limits);
}

void CheckSuccesses(Transaction& tx, std::vector<Ended>& attempts) {
  std::vector<int64_t> ids;
  for (const Ended& attempt : attempts) {
    if (attempt.ending.state == v1::ATTEMPT_STATE_SUCCEEDED) ids.push_back(attempt.id);
  }
  if (ids.empty()) return;
  tx.Run(kNoteExtremes, ids);
  for (const auto row : tx.Run(kWithoutResults, ids)) {
    Ended& attempt = *std::ranges::find(attempts, row["id"].as<int64_t>(), &Ended::id);
    attempt.ending = {v1::ATTEMPT_STATE_FAILED, row["error"].as<std::string>()};
    if (row["is_unread"].as<bool>()) continue;
    attempt.ending.error +=
        WhatCameInstead(tx.Column<std::string>(kReportedNames, attempt.id, kMostNamesShown + 1),
                        tx.Column<std::string>(kLastLines, attempt.id));
  }
}

void UpdateHealth(Transaction& tx, OpenWorker& worker, const std::vector<Ended>& attempts) {
  int failures = worker.quick_failures;
  std::string cause;
  for (const Ended& attempt : attempts) {
    if (attempt.ending.state == v1::ATTEMPT_STATE_FAILED) {
      // One user's broken program must not get a worker rested for everybody.
      if (attempt.is_command) continue;
      cause = attempt.ending.error;
    }
    failures = QuickFailuresAfter(failures, attempt.ending.state, attempt.duration);
  }
  if (std::exchange(worker.quick_failures, failures) != failures) {
    SetQuickFailures(tx, worker.id, failures, cause);
  }
}

void AcceptCheckpoint(Transaction& tx, const pqxx::row_ref& locked,
                      const v1::Checkpoint& checkpoint, Setbacks& setbacks) {
  const auto id = locked["id"].as<int64_t>();
  const std::optional<CheckpointFiles> files = HoldFiles(tx, id, checkpoint);
  if (!files) return;
  SaveCheckpoint(tx, locked["run_id"].as<int64_t>(), id, checkpoint.step(), *files, setbacks);
  if (locked["start_steps"].as<std::optional<int64_t>>() == checkpoint.step()) {
    CacheStart(tx, id, *files);
  }
}

// Stores the checkpoint and the weights that a live attempt reports, and notes its ending.
void Accept(Transaction& tx, const pqxx::row_ref& locked, const v1::AttemptReport& report,
            std::vector<Ended>& ended) {
  Ended attempt = ToEnded(locked, {});
  if (report.has_checkpoint()) AcceptCheckpoint(tx, locked, report.checkpoint(), attempt.setbacks);
  if (!report.has_ending()) return;
  const v1::AttemptEnding& ending = report.ending();
  SaveFinalFiles(tx, report.attempt_id(), ending);
  if (ending.cpu_seconds() > 0 && ending.cpu_seconds() < 1e12) {
    attempt.cpu_seconds = ending.cpu_seconds();
  }
  if (!ending.unread().empty()) {
    const std::map<std::string, std::string> lines(ending.unread().begin(), ending.unread().end());
    tx.Run(kDropUnread, report.attempt_id(), nlohmann::json(lines).dump());
  }
  if (ending.state() == v1::ATTEMPT_STATE_FAILED) {
    tx.Run(kNoteTimeout, attempt.run_id, ending.timed_out());
  }
  if (!EndCommand(tx, attempt.id, ending)) attempt.changed = ending.changed();
  attempt.ending = {ending.state(), ending.error()};
  if (ending.state() == v1::ATTEMPT_STATE_HALTED) attempt.halted_at = ending.halted_step();
  attempt.has_checkpoint |= report.has_checkpoint();
  attempt.duration = absl::Seconds(locked["seconds"].as<double>());
  ended.push_back(std::move(attempt));
}

// Whether the worker itself ended the attempt, so that a report of it is a repeat and not late.
bool EndedByReport(v1::AttemptState state) {
  return state != v1::ATTEMPT_STATE_LOST && state != v1::ATTEMPT_STATE_CANCELLED &&
         state != v1::ATTEMPT_STATE_RUNNING;
}

// The report of a live attempt.
struct Heard {
  const Reporter* reporter;
  const v1::AttemptReport* report;
  pqxx::row_ref row;  // Of kLockReported.
};

// Notes as revoked whatever is neither live nor a repeat. The rows are those of `locked`.
std::vector<Heard> LockLive(Transaction& tx, std::span<Reporter> reporters, pqxx::result& locked) {
  using Key = std::pair<int64_t, int64_t>;  // A worker, and an attempt.
  std::map<Key, std::pair<Reporter*, const v1::AttemptReport*>> unanswered;
  std::vector<int64_t> attempts;
  std::vector<int64_t> workers;
  for (Reporter& reporter : reporters) {
    workers.push_back(reporter.worker->id);
    for (const v1::AttemptReport& report : reporter.request->reports()) {
      unanswered[{workers.back(), attempts.emplace_back(report.attempt_id())}] = {&reporter,
                                                                                  &report};
    }
  }
  std::vector<Heard> heard;
  if (attempts.empty()) return heard;
  locked = tx.Run(kLockReported, attempts, workers);
  for (const auto row : locked) {
    const auto found = unanswered.find({row["worker_id"].as<int64_t>(), row["id"].as<int64_t>()});
    if (found == unanswered.end()) continue;
    const auto [reporter, report] = found->second;
    if (row["live"].as<bool>()) {
      heard.push_back({reporter, report, row});
    } else if (!report->has_ending() ||
               !EndedByReport(FromColumn<v1::AttemptState>(row["state"]))) {
      continue;
    }
    unanswered.erase(found);
  }
  for (const auto& [key, late] : unanswered) late.first->outcome.revoked.push_back(key.second);
  return heard;
}

}  // namespace

absl::Status ReportAttempts(Transaction& tx, std::span<Reporter> reporters,
                            const RetryLimits& limits) {
  pqxx::result locked;
  std::vector<Heard> heard = LockLive(tx, reporters, locked);
  std::vector<LiveReport> measurements;
  measurements.reserve(heard.size());
  for (const auto& [reporter, report, row] : heard) {
    measurements.push_back({report, row["run_id"].as<int64_t>(), row["live_points"].as<int64_t>(),
                            row["live_log_bytes"].as<int64_t>()});
  }
  // First, as a shared start is cached with its curves.
  RETURN_IF_ERROR(AppendMeasurements(tx, measurements));
  std::vector<Ended> ended;
  for (const Heard& live : heard) Accept(tx, live.row, *live.report, ended);
  CheckSuccesses(tx, ended);
  const std::vector<Fate> fates = End(tx, ended, limits);

  std::erase_if(heard, [](const Heard& live) { return !live.report->has_ending(); });
  for (Reporter& reporter : reporters) {
    std::vector<Ended> own;
    for (size_t i = 0; i < ended.size(); ++i) {
      if (heard[i].reporter != &reporter) continue;
      const Ended& attempt = own.emplace_back(ended[i]);
      reporter.outcome.fates.push_back(fates[i]);
      const auto sweep = heard[i].row["sweep_id"];
      const bool has_unpinned = !heard[i].report->ending().written_parts().empty();
      const bool has_failed =
          attempt.ending.state == v1::ATTEMPT_STATE_FAILED || !attempt.changed.empty();
      if (!sweep.is_null() && (has_unpinned || has_failed)) {
        reporter.outcome.sweeps_to_review.insert(sweep.as<int64_t>());
      }
    }
    UpdateHealth(tx, *reporter.worker, own);
  }
  return absl::OkStatus();
}

std::vector<Fate> CloseSession(Transaction& tx, const std::string& session) {
  const absl::StatusOr<OpenWorker> worker = LockWorker(tx, session);
  if (!worker.ok()) return {};  // Closed already.
  std::vector<Fate> released =
      EndAll(tx, tx.Run(kLockOfWorker, worker->id), {v1::ATTEMPT_STATE_RELEASED}, {});
  MarkWorkerStopped(tx, worker->id);  // Last, as a report too locks runs before their worker.
  AnnounceWork(tx);                   // Runs that were being left for this worker are now anyone's.
  return released;
}

absl::Time LeaseClock(Transaction& tx) {
  return absl::UnixEpoch() + absl::Seconds(tx.Value<double>(kNow));
}

std::vector<Fate> ReapExpiredAttempts(Transaction& tx, absl::Duration contact,
                                      const RetryLimits& limits) {
  return EndAll(tx, tx.Run(kLockExpired, absl::ToDoubleSeconds(contact)),
                {v1::ATTEMPT_STATE_LOST, "the worker went silent, and its lease ran out"}, limits);
}

}  // namespace fairsweep::store
