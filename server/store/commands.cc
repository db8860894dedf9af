#include "server/store/commands.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/surroundings/parts.h"
#include "server/store/checkpoints.h"
#include "server/store/pins.h"
#include "server/store/reuse.h"
#include "server/store/steering.h"
#include "server/store/transaction.h"
#include "server/store/workers.h"

namespace fairsweep::store {
namespace {

constexpr Query kLockOwner{"lock_sweep_of_attempt", R"sql(
  SELECT s.id, s.name, s.reuse, s.local_key <> '' AS is_local, s.unrecorded
  FROM attempts a JOIN sweeps s ON s.id = a.sweep_id WHERE a.id = $1 AND a.worker_id + 0 = $2
  FOR NO KEY UPDATE OF s)sql"};

constexpr Query kLockLive{"lock_run_of_attempt", R"sql(
  SELECT r.id FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE a.id = $1 AND r.live_attempt_id = a.id AND r.is_command FOR NO KEY UPDATE OF r)sql"};

constexpr Query kBeginning{"beginning_of_command", R"sql(
  SELECT a.parts IS NOT NULL AS has_begun, a.resumed_at_step IS NOT NULL AS resumes,
         (SELECT parts FROM attempts WHERE id = r.checkpoint_attempt_id) AS checkpoint_parts,
         m.attempt_id IS NULL AS is_first, m.replacing, EXISTS (
           SELECT FROM attempt_results WHERE (sweep_id, attempt_id) = (m.sweep_id, m.attempt_id)
                                         AND state IN ('succeeded', 'diverged')) AS has_result
  FROM attempts a JOIN runs r ON r.id = a.run_id
  JOIN sweep_runs m ON m.run_id = r.id AND m.state || '' = 'running' WHERE a.id = $1 LIMIT 1)sql"};

// It trained nothing, so it leaves no trace.
constexpr Query kDiscard{"discard_attempt", R"sql(
  WITH gone AS (DELETE FROM attempts WHERE id = $1),
       freed AS (UPDATE runs SET live_attempt_id = NULL, attempt_count = attempt_count - 1 WHERE id = $2)
  UPDATE sweep_runs SET state = 'queued' WHERE run_id = $2 AND state || '' = 'running')sql"};

constexpr Query kRecordParts{"record_parts", "UPDATE attempts SET parts = $2 WHERE id = $1"};

// Until the new result comes, an old one may still be the one that counts.
constexpr Query kNoteUnlike{"note_unlike", R"sql(
  UPDATE sweep_runs SET unlike = CASE WHEN $2 <> '' THEN $2 WHEN $3 THEN unlike END
  WHERE run_id = $1 AND state || '' = 'running' AND (unlike IS NOT NULL OR $2 <> ''))sql"};

constexpr Query kNoteUnrecorded{"note_unrecorded_results", R"sql(
  UPDATE sweep_runs m SET unlike = $2
  FROM attempts a JOIN runs r ON r.id = a.run_id
  WHERE m.sweep_id = $1 AND a.id = m.attempt_id AND r.is_command AND a.parts IS NULL
    AND a.state IN ('succeeded', 'diverged') AND m.unlike IS NULL)sql"};

constexpr Query kPinReplaced{"pin_result_to_replace", R"sql(
  UPDATE sweep_runs SET supersedes = $2
  WHERE run_id = $1 AND state || '' = 'running')sql"};

// A worker's own lines are numbered from 1.
constexpr Query kPreface{"preface_log",
                         "INSERT INTO log_lines VALUES ($1, 0, $2) ON CONFLICT DO NOTHING"};

constexpr Query kUnwatch{"unwatch_parts", R"sql(
  INSERT INTO sweep_parts
  SELECT s.id, part, 'any' FROM attempts a JOIN sweeps s ON s.id = a.sweep_id, unnest($2::text[]) part
  WHERE a.id = $1 ON CONFLICT DO NOTHING)sql"};

constexpr Query kNoteChange{"note_change", R"sql(
  WITH noted AS (
    UPDATE attempts SET parts = parts || jsonb_build_object($2::text, $3::text) WHERE id = $1
    RETURNING run_id, sweep_id)
  SELECT run_id, (SELECT reuse = 'any' FROM sweeps WHERE id = sweep_id) FROM noted)sql"};

// Decides on one attempt, whose sweep and run are locked.
class CommandStart {
 public:
  CommandStart(Transaction& tx, const v1::BeginCommandRequest& request, pqxx::row_ref sweep,
               int64_t run_id)
      : tx_(tx),
        request_(request),
        sweep_(sweep),
        sweep_id_(sweep["id"].as<int64_t>()),
        sweep_name_(sweep["name"].as<std::string>()),
        run_id_(run_id),
        rows_(tx.Run(kBeginning, request.attempt_id())),
        attempt_(rows_.one_row_ref()),
        found_(DigestsOf(request.surroundings())) {}

  v1::BeginCommandResponse Decide(int64_t worker_id) {
    v1::BeginCommandResponse response;
    response.set_resume(Is("resumes"));
    response.set_proceed(Is("has_begun"));
    if (response.proceed()) return response;

    // The attempt of a rerun whose result will not count may show what other code gives.
    const bool is_check = Is("has_result") && !Is("replacing");
    std::string obstacle = request_.obstacle();
    SaveItems(tx_, sweep_name_, request_.surroundings());
    if (obstacle.empty() && !is_check) obstacle = Pin();
    if (!obstacle.empty()) {
      Discard();
      BarWorker(tx_, sweep_id_, worker_id, obstacle);
      return response;
    }
    if (!Is("has_result") && TakeStoredResult()) return response;

    tx_.Run(kRecordParts, request_.attempt_id(), nlohmann::json(found_).dump());
    if (response.resume() && !CheckpointSuits()) {
      StartAfresh(tx_, run_id_, request_.attempt_id());
      response.set_resume(false);
    }
    response.set_proceed(true);
    return response;
  }

 private:
  bool Is(const char* column) const { return attempt_[column].as<bool>(); }
  bool Reuses(std::string_view which) const { return sweep_["reuse"].view() == which; }

  void Discard() {
    tx_.Run(kDiscard, request_.attempt_id(), run_id_);
    AnnounceWork(tx_);
  }

  // Returns why the sweep cannot have these surroundings, if it cannot.
  std::string Pin() {
    pins_ = Pins(tx_, sweep_id_, found_);
    // What a submitter has pinned stays, and what a worker has may be that worker's fault.
    const std::vector<std::string> conflicts = sweep_["is_local"].as<bool>()
                                                   ? pins_.Conflicts(found_)
                                                   : LoosenPins(tx_, sweep_id_, found_, pins_);
    const std::string changes =
        JoinChanges(pins_.Describe(tx_, sweep_name_, conflicts, found_, /*is_older=*/false));
    if (!conflicts.empty() && !Reuses("any")) return "this has changed since it began: " + changes;
    tx_.Run(kNoteUnlike, run_id_, changes, Is("has_result"));
    if (sweep_["unrecorded"].as<bool>()) tx_.Run(kNoteUnrecorded, sweep_id_, kNoRecord);
    pins_.Extend(found_);
    pins_.Save(tx_, sweep_id_);
    return "";
  }

  bool TakeStoredResult() {
    const std::vector<StoredResult> stored = FindStoredResults(tx_, sweep_id_, {run_id_});
    if (stored.empty()) return false;
    const StoredResult& result = stored.front();
    if (!result.unlike.empty() && !Reuses("any")) {
      tx_.Run(kPreface, request_.attempt_id(),
              absl::StrCat("[trained again, since this has changed: ", result.unlike, "]"));
      return false;
    }
    // One that lacks the sweep's metric has failed once, and is now being tried again.
    if (result.state == "failed" && (!Is("is_first") || Reuses("none"))) return false;
    if (result.is_stale) {
      tx_.Run(kPinReplaced, run_id_, result.attempt_id);
      return false;
    }
    Discard();
    Adopt(tx_, sweep_id_, stored);
    return true;
  }

  bool CheckpointSuits() const {
    if (attempt_["checkpoint_parts"].is_null()) return sweep_["unrecorded"].as<bool>();
    Pins own;
    own.Extend(found_);
    const Digests parts = nlohmann::json::parse(attempt_["checkpoint_parts"].view());
    return own.Doubts(parts).empty() || (!Reuses("any") && pins_.Doubts(parts).empty());
  }

  Transaction& tx_;
  const v1::BeginCommandRequest& request_;
  pqxx::row_ref sweep_;
  int64_t sweep_id_;
  std::string sweep_name_;
  int64_t run_id_;
  pqxx::result rows_;
  pqxx::row_ref attempt_;
  Digests found_;
  Pins pins_;
};

}  // namespace

absl::StatusOr<v1::BeginCommandResponse> BeginCommand(Transaction& tx,
                                                      const v1::BeginCommandRequest& request) {
  ASSIGN_OR_RETURN(const OpenWorker worker, FindWorker(tx, request.worker_id()));
  const pqxx::result sweep = tx.Run(kLockOwner, request.attempt_id(), worker.id);
  if (sweep.empty()) return v1::BeginCommandResponse();
  const auto run = tx.Column<int64_t>(kLockLive, request.attempt_id());
  if (run.empty()) return v1::BeginCommandResponse();
  return CommandStart(tx, request, sweep[0], run.front()).Decide(worker.id);
}

bool EndCommand(Transaction& tx, int64_t attempt_id, const v1::AttemptEnding& ending) {
  if (const auto& written = ending.written_parts(); !written.empty()) {
    tx.Run(kUnwatch, attempt_id, std::vector<std::string>(written.begin(), written.end()));
  }
  if (ending.changed().empty()) return true;
  const pqxx::result noted = tx.Run(kNoteChange, attempt_id, kChangedPart, ending.changed());
  const bool takes_any = noted[0][1].as<bool>(false);
  if (takes_any) tx.Run(kNoteUnlike, noted[0][0].as<int64_t>(), ending.changed(), true);
  return takes_any;
}

}  // namespace fairsweep::store
