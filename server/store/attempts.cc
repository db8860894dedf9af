#include "server/store/attempts.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "server/scheduling/health.h"
#include "server/store/checkpoints.h"
#include "server/store/columns.h"
#include "server/store/measurements.h"
#include "server/store/transaction.h"
#include "server/store/work_signal.h"
#include "server/store/workers.h"

namespace fairsweep::store {
namespace {

// The fence. Liveness is read from the locked row of the run, which PostgreSQL reads again if it
// had to wait for it.
constexpr Query kLockReported{"lock_reported_attempts", R"sql(
  SELECT a.id, a.run_id, r.failures, r.lost_leases, r.checkpoint_step, a.state,
         r.live_attempt_id IS NOT DISTINCT FROM a.id AS live,
         extract(epoch FROM now() - a.started_at) AS seconds
  FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE a.id = ANY($2::bigint[]) AND a.worker_id + 0 = $1
  ORDER BY r.hash FOR NO KEY UPDATE OF r)sql"};

constexpr Query kLockOfWorker{"lock_attempts_of_worker", R"sql(
  SELECT a.id, a.run_id, r.failures, r.lost_leases, r.checkpoint_step
  FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE a.worker_id = $1 AND a.state = 'running' AND r.live_attempt_id = a.id
  ORDER BY r.hash FOR NO KEY UPDATE OF r)sql"};

constexpr Query kNow{"lease_clock", "SELECT extract(epoch FROM now())"};

constexpr Query kLockExpired{"lock_expired_attempts", R"sql(
  SELECT a.id, a.run_id, r.failures, r.lost_leases, r.checkpoint_step
  FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE a.state = 'running' AND a.lease_expires_at < now()
    AND (SELECT lease FROM workers WHERE id = a.worker_id) <= make_interval(secs => $1)
  LIMIT 1000 FOR NO KEY UPDATE OF r, a SKIP LOCKED)sql"};

constexpr Query kJudgedMetrics{"judged_metrics", R"sql(
  SELECT a.id, s.metric, v.value
  FROM attempts a
  JOIN sweep_runs m ON m.run_id = a.run_id AND m.state || '' = 'running'
  JOIN sweeps s ON s.id = m.sweep_id
  LEFT JOIN latest_metrics v ON v.attempt_id = a.id AND v.name = s.metric COLLATE "C"
  WHERE a.id = ANY($1::bigint[]))sql"};

constexpr Query kEnd{"end_attempts", R"sql(
  WITH ended AS (
    UPDATE attempts a SET state = e.state, error = e.error, ended_at = greatest(now(), started_at)
    FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[], $5::integer[], $6::integer[])
      e(id, state, error, run_state, failures, lost_leases)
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
  SET state = e.run_state, attempt_id = CASE e.run_state WHEN 'queued' THEN m.attempt_id ELSE e.id END
  FROM ended e WHERE m.run_id = e.run_id AND m.state || '' = 'running')sql"};

// A live attempt whose run is locked.
struct Ended {
  int64_t id;
  int64_t run_id;
  Setbacks setbacks;
  bool has_checkpoint;
  Ending ending;
  absl::Duration duration;
};

Ended ToEnded(const pqxx::row_ref& row, Ending ending) {
  return {.id = row["id"].as<int64_t>(),
          .run_id = row["run_id"].as<int64_t>(),
          .setbacks = {row["failures"].as<int>(), row["lost_leases"].as<int>()},
          .has_checkpoint = !row["checkpoint_step"].is_null(),
          .ending = std::move(ending)};
}

void End(Transaction& tx, const std::vector<Ended>& attempts, const RetryLimits& limits) {
  if (attempts.empty()) return;
  std::vector<int64_t> ids;
  std::vector<std::string> states;
  std::vector<std::string> errors;
  std::vector<std::string> run_states;
  std::vector<int> failures;
  std::vector<int> lost_leases;
  std::vector<int64_t> needless_checkpoints;
  bool requeued = false;
  for (const Ended& attempt : attempts) {
    const Transition next = AfterAttempt(attempt.ending.state, attempt.setbacks, limits);
    ids.push_back(attempt.id);
    states.push_back(ToColumn(attempt.ending.state));
    errors.push_back(attempt.ending.error);
    run_states.push_back(ToColumn(next.state));
    failures.push_back(next.setbacks.failures);
    lost_leases.push_back(next.setbacks.lost_leases);
    requeued |= next.state == v1::RUN_STATE_QUEUED;
    if (attempt.has_checkpoint && next.state != v1::RUN_STATE_QUEUED) {
      needless_checkpoints.push_back(attempt.run_id);
    }
  }
  tx.Run(kEnd, ids, states, errors, run_states, failures, lost_leases);
  DropCheckpoints(tx, needless_checkpoints);
  if (requeued) AnnounceWork(tx);
}

int EndAll(Transaction& tx, const pqxx::result& locked, const Ending& ending,
           const RetryLimits& limits) {
  std::vector<Ended> attempts;
  for (const auto row : locked) attempts.push_back(ToEnded(row, ending));
  End(tx, attempts, limits);
  return locked.size();
}

void CheckSuccesses(Transaction& tx, std::vector<Ended>& attempts) {
  std::vector<int64_t> ids;
  for (const Ended& attempt : attempts) {
    if (attempt.ending.state == v1::ATTEMPT_STATE_SUCCEEDED) ids.push_back(attempt.id);
  }
  if (ids.empty()) return;
  std::map<int64_t, std::vector<JudgedMetric>> judged;
  for (const auto row : tx.Run(kJudgedMetrics, ids)) {
    judged[row["id"].as<int64_t>()].push_back(
        {row["metric"].as<std::string>(), row["value"].as<std::optional<double>>()});
  }
  for (Ended& attempt : attempts) {
    if (judged.contains(attempt.id)) attempt.ending = CheckSuccess(judged[attempt.id]);
  }
}

void UpdateHealth(Transaction& tx, const OpenWorker& worker, const std::vector<Ended>& attempts) {
  int failures = worker.quick_failures;
  std::string cause;
  for (const Ended& attempt : attempts) {
    failures = QuickFailuresAfter(failures, attempt.ending.state, attempt.duration);
    if (attempt.ending.state == v1::ATTEMPT_STATE_FAILED) cause = attempt.ending.error;
  }
  if (failures != worker.quick_failures) SetQuickFailures(tx, worker.id, failures, cause);
}

// Stores the checkpoint and the weights that a live attempt reports, and notes its ending.
void Accept(Transaction& tx, const pqxx::row_ref& locked, const v1::AttemptReport& report,
            std::vector<Ended>& ended) {
  if (report.has_checkpoint()) {
    SaveCheckpoint(tx, locked["run_id"].as<int64_t>(), report.attempt_id(), report.checkpoint());
  }
  if (!report.has_ending()) return;
  const v1::AttemptEnding& ending = report.ending();
  if (ending.has_weights()) SaveWeights(tx, report.attempt_id(), ending.weights());
  Ended& attempt = ended.emplace_back(ToEnded(locked, {ending.state(), ending.error()}));
  attempt.has_checkpoint |= report.has_checkpoint();
  attempt.duration = absl::Seconds(locked["seconds"].as<double>());
}

// Whether the worker itself ended the attempt, so that a report of it is a repeat and not late.
bool EndedByReport(v1::AttemptState state) {
  return state != v1::ATTEMPT_STATE_LOST && state != v1::ATTEMPT_STATE_CANCELLED &&
         state != v1::ATTEMPT_STATE_RUNNING;
}

}  // namespace

absl::StatusOr<ReportOutcome> ReportAttempts(Transaction& tx,
                                             const v1::ReportAttemptsRequest& request,
                                             const RetryLimits& limits) {
  ASSIGN_OR_RETURN(const OpenWorker worker, FindWorker(tx, request.worker_id()));
  std::map<int64_t, const v1::AttemptReport*> unanswered;
  for (const v1::AttemptReport& report : request.reports()) {
    unanswered[report.attempt_id()] = &report;
  }
  const auto ids = unanswered | std::views::keys;

  std::vector<const v1::AttemptReport*> accepted;
  std::vector<Ended> ended;
  for (const auto row :
       tx.Run(kLockReported, worker.id, std::vector<int64_t>(ids.begin(), ids.end()))) {
    const v1::AttemptReport* report = unanswered.at(row["id"].as<int64_t>());
    if (row["live"].as<bool>()) {
      accepted.push_back(report);
      Accept(tx, row, *report, ended);
    } else if (!report->has_ending() || !EndedByReport(ToAttemptState(row["state"].view()))) {
      continue;
    }
    unanswered.erase(report->attempt_id());
  }
  AppendMeasurements(tx, accepted);
  CheckSuccesses(tx, ended);
  End(tx, ended, limits);
  UpdateHealth(tx, worker, ended);

  ReportOutcome outcome{.revoked = {ids.begin(), ids.end()}};
  for (const Ended& attempt : ended) outcome.endings.push_back(attempt.ending.state);
  return outcome;
}

int CloseSession(Transaction& tx, const std::string& session) {
  const absl::StatusOr<OpenWorker> worker = LockWorker(tx, session);
  if (!worker.ok()) return 0;  // Closed already.
  const int released =
      EndAll(tx, tx.Run(kLockOfWorker, worker->id), {v1::ATTEMPT_STATE_RELEASED}, {});
  MarkWorkerStopped(tx, worker->id);  // Last, as a report too locks runs before their worker.
  AnnounceWork(tx);                   // Runs that were being left for this worker are now anyone's.
  return released;
}

absl::Time LeaseClock(Transaction& tx) {
  return absl::UnixEpoch() + absl::Seconds(tx.Value<double>(kNow));
}

int ReapExpiredAttempts(Transaction& tx, absl::Duration contact, const RetryLimits& limits) {
  return EndAll(tx, tx.Run(kLockExpired, absl::ToDoubleSeconds(contact)),
                {v1::ATTEMPT_STATE_LOST, "the worker went silent, and its lease ran out"}, limits);
}

}  // namespace fairsweep::store
