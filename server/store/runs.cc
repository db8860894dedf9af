#include "server/store/runs.h"

#include <algorithm>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/planning/selector.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/columns.h"
#include "server/store/pins.h"
#include "server/store/sweeps.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kListKeys{"list_run_keys", R"sql(
  SELECT cell_index, seed_index FROM sweep_runs m
  WHERE sweep_id = $1 AND (cell_index, seed_index) >= ($6, $7)
    AND ($2::text[] IS NULL OR state = ANY($2))
    AND ($3::integer[] IS NULL OR cell_index IN (SELECT unnest($3)))
    AND ($4::bigint[] IS NULL OR seed = ANY($4))
    AND (NOT $5 OR (
      SELECT (sweep_id, cell_index) = (m.sweep_id, m.cell_index) FROM sweep_runs
      WHERE run_id = m.run_id ORDER BY -sweep_id, cell_index LIMIT 1))
  ORDER BY cell_index, seed_index LIMIT $8)sql"};

constexpr Query kSortKeys{"sort_run_keys", R"sql(
  SELECT m.cell_index, m.seed_index, CASE $5::text
    WHEN '' THEN '0'
    WHEN 'state' THEN m.state
    WHEN 'seed' THEN m.seed::text
    WHEN 'round' THEN t.round::text
    WHEN 'attempts' THEN (SELECT attempt_count::text FROM runs WHERE id = m.run_id)
    WHEN 'value' THEN CASE m.state
      WHEN 'pruned' THEN t.scores[t.rung_number + 1]
      WHEN 'succeeded' THEN (
        SELECT value FROM attempt_results WHERE (sweep_id, attempt_id) = ($1, m.attempt_id))
      END::text
    ELSE coalesce(t.axes ->> substr($5, 6), c.axes ->> substr($5, 6)) END AS key
  FROM cells c
  CROSS JOIN LATERAL (
    SELECT * FROM sweep_runs WHERE (sweep_id, cell_index) = ($1, c.cell_index) OFFSET 0) m
  LEFT JOIN LATERAL (
    SELECT * FROM tuned_runs
    WHERE (sweep_id, cell_index, seed_index) = ($1, m.cell_index, m.seed_index) LIMIT 1) t ON true
  WHERE c.sweep_id = $1 AND ($2::text[] IS NULL OR m.state = ANY($2))
    AND ($3::integer[] IS NULL OR c.cell_index IN (SELECT unnest($3)))
    AND ($4::bigint[] IS NULL OR m.seed = ANY($4))
  ORDER BY m.cell_index, m.seed_index)sql"};

constexpr Query kRunningKeys{"running_keys", R"sql(
  SELECT cell_index, seed_index FROM sweep_runs WHERE state = 'running' AND sweep_id = $1
  ORDER BY seed_index, cell_index LIMIT $2)sql"};

constexpr Query kLastEndedKeys{"last_ended_keys", R"sql(
  SELECT cell_index, seed_index FROM sweep_runs m JOIN attempts a ON a.id = m.attempt_id
  WHERE m.sweep_id = $1 AND m.state NOT IN ('queued', 'running')
  ORDER BY a.ended_at DESC, cell_index, seed_index LIMIT $2)sql"};

constexpr Query kLoadRuns{"load_runs", R"sql(
  SELECT r.hash, m.cell_index, c.axes || coalesce(t.axes, '{}') AS axes, m.seed, m.state,
         r.attempt_count, coalesce(t.steps, c.steps) AS steps, t.phase, t.round, t.trial,
         t.parameters,
         to_json(t.scores || CASE WHEN m.state IN ('succeeded', 'diverged', 'failed') AND t.config ? 'rungs'
           THEN (SELECT scores_at_rungs(a.id, t.config -> 'rungs', takes_best, maximizes)
                 FROM sweeps WHERE id = $1)[cardinality(t.scores) + 1 : 2] END) AS scores,
         step_at_rung(a.id, t.config,
                      CASE m.state WHEN 'pruned' THEN t.rung_number WHEN 'succeeded' THEN 0 END) AS rung,
         (SELECT metric FROM sweeps WHERE id = $1),
         r.numerics_version, a.number, a.trained_on, w.name AS worker, latest.step, latest.metrics,
         a.kernels, a.revision,
         CASE WHEN m.state = 'running' THEN coalesce(
           nullif(latest.step, 0)::double precision / nullif(coalesce(m.rung, t.steps, c.steps), 0),
           share_by_time($1, m.cell_index, a.started_at)) END AS progress,
         CASE WHEN m.state IN ('succeeded', 'diverged', 'pruned') THEN m.unlike END AS unlike,
         coalesce(result.error, a.error) AS error, result.value, result.last_step, result.best_value,
         result.best_step, result.replaces, rerun.other_result AS rerun,
         a.state = 'succeeded' AND m.state = 'failed' AND NOT result.is_unread AS lacks_metric
  FROM unnest($2::integer[], $3::integer[]) WITH ORDINALITY key(cell_index, seed_index, position)
  CROSS JOIN LATERAL (
    SELECT * FROM sweep_runs
    WHERE (sweep_id, cell_index, seed_index) = ($1, key.cell_index, key.seed_index) LIMIT 1) m
  JOIN cells c ON (c.sweep_id, c.cell_index) = (m.sweep_id, m.cell_index)
  LEFT JOIN LATERAL (
    SELECT * FROM tuned_runs
    WHERE (sweep_id, cell_index, seed_index) = ($1, key.cell_index, key.seed_index) LIMIT 1) t ON true
  JOIN runs r ON r.id = m.run_id
  LEFT JOIN attempts a ON a.id = CASE m.state WHEN 'running' THEN r.live_attempt_id
                                              WHEN 'queued' THEN NULL ELSE m.attempt_id END
  LEFT JOIN workers w ON w.id = a.worker_id
  CROSS JOIN LATERAL (
    -- A metric that a claim names keeps its divergence, as the largest double, as imports do.
    SELECT max(step) AS step,
           json_object_agg(name, CASE WHEN abs(value) < 'Infinity' THEN value
                                      ELSE 1.7976931348623157e308 END)
           FILTER (WHERE abs(value) < 'Infinity' OR value IS NOT NULL AND m.state = 'succeeded' AND (
             SELECT jsonb_path_exists(spec, '$.judging.** ? (@ == $metric)',
                                      jsonb_build_object('metric', attempt_metrics.name))
             FROM sweeps WHERE id = $1)) AS metrics
    FROM attempt_metrics WHERE (sweep_id, attempt_id) = ($1, a.id)) latest
  LEFT JOIN LATERAL (
    SELECT error, value, last_step, best_value, best_step, replaces, is_unread FROM attempt_results
    WHERE (sweep_id, attempt_id) = ($1, a.id) AND a.state <> 'running' LIMIT 1) result ON true
  LEFT JOIN LATERAL (
    SELECT (SELECT other_result FROM attempt_results WHERE (sweep_id, attempt_id) = ($1, later.id))
    FROM attempts later
    WHERE m.state IN ('succeeded', 'diverged') AND run_id = r.id AND number > a.number
      AND state IN ('succeeded', 'diverged', 'failed') AND (later.parts IS NULL OR later.sweep_id = $1)
    ORDER BY number DESC LIMIT 1) rerun ON true
  ORDER BY key.position)sql"};

// 'g' sorts after every hexadecimal digit.
constexpr Query kFindRun{"find_run", R"sql(
  SELECT id FROM runs WHERE hash >= $1 AND hash < $1 || 'g' LIMIT 2)sql"};

constexpr Query kPlace{"place_of_run", R"sql(
  SELECT m.sweep_id, m.cell_index, m.seed_index, c.config || coalesce(t.config, '{}') AS config,
         r.numerics_version, m.borrowed,
         (SELECT name FROM sweeps WHERE id = m.sweep_id)
  FROM runs r JOIN sweep_runs m ON m.run_id = r.id JOIN cells c USING (sweep_id, cell_index)
  LEFT JOIN tuned_runs t USING (sweep_id, cell_index, seed_index)
  WHERE r.id = $1 AND ($2::bigint IS NULL OR m.sweep_id = $2)
  ORDER BY m.borrowed, -m.sweep_id, m.cell_index LIMIT 1)sql"};

constexpr Query kAttempts{"attempts_of_run", R"sql(
  SELECT a.number, a.state, a.error, a.device_kind, a.device_name, w.name AS worker,
         extract(epoch FROM a.started_at) AS started, extract(epoch FROM a.ended_at) AS ended,
         (SELECT json_object_agg(name, value) FROM latest_metrics
          WHERE attempt_id = a.id AND finite) AS metrics,
         a.kernels, a.sweep_id, a.revision, a.parts, w.version, a.resumed_at_step, a.cpu_seconds, b.sha256, b.size_bytes, b.shared
  FROM attempts a LEFT JOIN workers w ON w.id = a.worker_id
  LEFT JOIN weights ON (weights.attempt_id, path) = (a.id, '')
  LEFT JOIN blobs b ON b.id = weights.blob_id
  WHERE a.run_id = $1 ORDER BY a.number)sql"};

constexpr Query kOutputs{"outputs_of_attempt", R"sql(
  SELECT path, b.sha256, b.size_bytes, b.shared
  FROM attempts a JOIN weights w ON w.attempt_id = a.id JOIN blobs b ON b.id = w.blob_id
  WHERE (a.run_id, a.number) = ($1, $2) AND path <> '')sql"};

constexpr Query kFindAttempt{"find_attempt", R"sql(
  SELECT id, number FROM attempts WHERE run_id = $1 AND $2 IN (0, number)
  ORDER BY number DESC LIMIT 1)sql"};

RunKey ToKey(const pqxx::row_ref& row) {
  return {row["cell_index"].as<int>(), row["seed_index"].as<int>()};
}

std::vector<RunKey> ToKeys(const pqxx::result& rows) {
  std::vector<RunKey> keys;
  keys.reserve(rows.size());
  for (const auto row : rows) keys.push_back(ToKey(row));
  return keys;
}

void AddRound(const pqxx::row_ref& row, v1::Run& run) {
  run.set_phase(row["phase"].view());
  run.set_round(row["round"].as<int>());
  run.set_trial(row["trial"].as<int>());
  run.set_parameters(row["parameters"].as<int64_t>());
  for (const auto& score : nlohmann::json::parse(row["scores"].view())) {
    run.add_rung_values(score.get<double>());
  }
  if (run.state() == v1::RUN_STATE_SUCCEEDED && !row["rung"].is_null()) {
    run.set_first_rung_step(row["rung"].as<int64_t>());
  }
  if (run.state() != v1::RUN_STATE_PRUNED) return;
  // Whatever it did past its rung does not count.
  run.set_value(*run.rung_values().rbegin());
  run.set_last_step(row["rung"].as<int64_t>(run.step()));
  (*run.mutable_metrics())[row["metric"].view()] = run.value();
  run.clear_error();
}

v1::Run ToRun(int64_t sweep_id, const pqxx::row_ref& row) {
  v1::Run run;
  run.set_id(row["hash"].view());
  run.set_sweep_id(absl::StrCat(sweep_id));
  run.set_cell_index(row["cell_index"].as<int>());
  ReadMap(row["axes"], *run.mutable_axes());
  run.set_seed(row["seed"].as<int64_t>());
  run.set_state(FromColumn<v1::RunState>(row["state"]));
  run.set_attempt_count(row["attempt_count"].as<int>());
  run.set_attempt(row["number"].as<int>(0));
  run.set_error(row["error"].view());
  run.set_worker(row["worker"].view());
  run.set_unlike(row["unlike"].view());
  if (!row["revision"].is_null()) ReadMessage(row["revision"], *run.mutable_revision());
  if (!row["trained_on"].view().empty()) *run.mutable_hardware() = ToHardware(row);
  run.set_step(row["step"].as<int64_t>(0));
  run.set_steps(row["steps"].as<int64_t>());
  if (!row["progress"].is_null()) run.set_progress(std::min(row["progress"].as<double>(), 1.0));
  ReadMap(row["metrics"], *run.mutable_metrics());
  if (run.state() == v1::RUN_STATE_SUCCEEDED) {
    run.set_value(row["value"].as<double>());
    run.set_last_step(row["last_step"].as<int64_t>());
    run.set_best_value(row["best_value"].as<double>(run.value()));
    run.set_best_step(row["best_step"].as<int64_t>(run.last_step()));
  }
  if (!row["phase"].is_null()) AddRound(row, run);
  if (row["lacks_metric"].as<bool>(false)) {
    std::vector<std::string> sorted;
    for (const auto& [name, value] : run.metrics()) sorted.push_back(name);
    std::ranges::sort(sorted);
    *run.mutable_error() += WhatCameInstead(sorted, {});
  }
  if (!row["replaces"].is_null()) ReadMessage(row["replaces"], *run.mutable_replaced());
  if (!row["rerun"].is_null()) ReadMessage(row["rerun"], *run.mutable_rerun());
  const auto speed = run.metrics().find("tokens_per_second");
  if (speed != run.metrics().end()) run.set_tokens_per_second(speed->second);
  return run;
}

v1::Attempt ToAttempt(const pqxx::row_ref& row) {
  v1::Attempt attempt;
  attempt.set_number(row["number"].as<int>());
  attempt.set_state(FromColumn<v1::AttemptState>(row["state"]));
  attempt.set_error(row["error"].view());
  attempt.set_worker(row["worker"].view());
  attempt.mutable_device()->set_kind(row["device_kind"].view());
  attempt.mutable_device()->set_name(row["device_name"].view());
  attempt.mutable_device()->set_kernels(row["kernels"].view());
  attempt.set_sweep_id(row["sweep_id"].view());
  attempt.set_worker_version(row["version"].view());
  if (!row["revision"].is_null()) ReadMessage(row["revision"], *attempt.mutable_revision());
  *attempt.mutable_start_time() = ToTimestamp(row["started"]);
  if (!row["ended"].is_null()) *attempt.mutable_end_time() = ToTimestamp(row["ended"]);
  ReadMap(row["metrics"], *attempt.mutable_metrics());
  if (!row["resumed_at_step"].is_null()) {
    attempt.set_resumed_from_step(row["resumed_at_step"].as<int64_t>());
  }
  if (!row["cpu_seconds"].is_null()) attempt.set_cpu_seconds(row["cpu_seconds"].as<double>());
  if (!row["sha256"].is_null()) *attempt.mutable_weights() = ToBlob(row);
  return attempt;
}

}  // namespace

absl::StatusOr<RunSelection> SelectRuns(Transaction& tx, int64_t sweep_id,
                                        const v1::RunFilter& filter) {
  RunSelection selection;
  if (!filter.states().empty()) selection.states.emplace();
  for (const int state : filter.states()) {
    if (state == v1::RUN_STATE_UNSPECIFIED || !v1::RunState_IsValid(state)) {
      return absl::InvalidArgumentError("the filter has an unknown state");
    }
    selection.states->push_back(ToColumn(static_cast<v1::RunState>(state)));
  }
  if (!filter.seeds().empty()) {
    selection.seeds.emplace(filter.seeds().begin(), filter.seeds().end());
  }
  if (!filter.where().fields().empty()) {
    const std::vector<v1::Cell> cells = LoadCells(tx, sweep_id);
    ASSIGN_OR_RETURN(const Selector selector,
                     Selector::Read(filter.where(), ValuesOf(cells), {"where"}));
    selection.cells = selector.Select(cells);
  }
  if (const auto& wanted = filter.cells(); !wanted.empty()) {
    if (!selection.cells) selection.cells.emplace(wanted.begin(), wanted.end());
    std::erase_if(*selection.cells,
                  [&](int cell) { return std::ranges::count(wanted, cell) == 0; });
  }
  return selection;
}

std::vector<RunKey> ListRunKeys(Transaction& tx, int64_t sweep_id, const RunSelection& selection,
                                bool newest_only, RunKey from, int limit) {
  return ToKeys(tx.Run(kListKeys, sweep_id, selection.states, selection.cells, selection.seeds,
                       newest_only, from.cell_index, from.seed_index, limit));
}

absl::StatusOr<std::vector<RunKey>> SortRunKeys(Transaction& tx, int64_t sweep_id,
                                                const RunSelection& selection,
                                                const v1::RunOrder& order) {
  const std::string& name = order.key();
  if (!name.empty() && !IsAmong(name, "value state seed round attempts") &&
      !(name.starts_with("axes.") && IsPrintable(name))) {
    return absl::InvalidArgumentError("runs cannot be ordered by " + Quote(name));
  }
  // Numbers, such as "3e-4" and "16M", come before words.
  std::vector<std::pair<std::variant<double, std::string>, RunKey>> keyed;
  std::vector<RunKey> keyless;
  for (const auto row :
       tx.Run(kSortKeys, sweep_id, selection.states, selection.cells, selection.seeds, name)) {
    if (row["key"].is_null()) {
      keyless.push_back(ToKey(row));
    } else if (const absl::StatusOr<double> number = ParseReal(row["key"].view()); number.ok()) {
      keyed.emplace_back(*number, ToKey(row));
    } else {
      keyed.emplace_back(row["key"].as<std::string>(), ToKey(row));
    }
  }
  if (name.empty() && order.descending()) std::ranges::reverse(keyed);
  std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
    return order.descending() ? b.first < a.first : a.first < b.first;
  });
  const auto sorted = std::views::values(keyed);
  keyless.insert(keyless.begin(), sorted.begin(), sorted.end());
  return keyless;
}

std::vector<RunKey> RunningKeys(Transaction& tx, int64_t sweep_id, int limit) {
  return ToKeys(tx.Run(kRunningKeys, sweep_id, limit));
}

std::vector<RunKey> LastEndedKeys(Transaction& tx, int64_t sweep_id, int limit) {
  return ToKeys(tx.Run(kLastEndedKeys, sweep_id, limit));
}

std::vector<v1::Run> LoadRuns(Transaction& tx, int64_t sweep_id, const std::vector<RunKey>& keys) {
  std::vector<v1::Run> runs;
  if (keys.empty()) return runs;
  std::vector<int> cells;
  std::vector<int> seeds;
  for (const RunKey& key : keys) {
    cells.push_back(key.cell_index);
    seeds.push_back(key.seed_index);
  }
  for (const auto row : tx.Run(kLoadRuns, sweep_id, cells, seeds)) {
    runs.push_back(ToRun(sweep_id, row));
  }
  return runs;
}

absl::StatusOr<int64_t> FindRun(Transaction& tx, const std::string& reference) {
  constexpr size_t kShortestPrefix = 6;
  const std::string prefix = absl::AsciiStrToLower(reference);
  if (prefix.size() < kShortestPrefix || !IsHex(prefix)) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quote(reference), " is not a run's id; give at least its first six hexadecimal digits"));
  }
  const auto found = tx.Column<int64_t>(kFindRun, prefix);
  if (found.empty()) {
    return absl::NotFoundError(absl::StrCat("no run has the id ", Quote(reference)));
  }
  if (found.size() > 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("several runs' ids start with ", Quote(reference), "; give more digits"));
  }
  return found.front();
}

absl::StatusOr<v1::GetRunResponse> DescribeRun(Transaction& tx, int64_t run_id,
                                               std::optional<int64_t> sweep_id) {
  const pqxx::result places = tx.Run(kPlace, run_id, sweep_id);
  if (places.empty()) return absl::NotFoundError("the run is not in that sweep");
  const pqxx::row_ref place = places[0];
  v1::GetRunResponse response;
  *response.mutable_run() = LoadRuns(tx, place["sweep_id"].as<int64_t>(), {ToKey(place)}).at(0);
  if (!place["borrowed"].as<bool>()) {
    ReadMessage(place["config"], *response.mutable_config());
    response.set_config_json(place["config"].view());
  }
  response.set_numerics_version(place["numerics_version"].as<int>());
  const pqxx::result attempts = tx.Run(kAttempts, run_id);
  for (const auto row : attempts) {
    v1::Attempt& attempt = *response.add_attempts() = ToAttempt(row);
    // The items of a hundred attempts would not fit a message.
    const bool has_items =
        attempt.number() == response.run().attempt() || attempt.number() + 3 > attempts.size();
    const Digests digests = nlohmann::json::parse(row["parts"].as<std::string>("{}"));
    for (const auto& [name, digest] : digests) {
      v1::SurroundingsPart& part = (*attempt.mutable_surroundings()->mutable_parts())[name];
      if (has_items) part = LoadPart(tx, place["name"].as<std::string>(), digest);
      part.set_digest(digest);
    }
    if (!has_items) continue;
    for (const auto file : tx.Run(kOutputs, run_id, attempt.number())) {
      (*attempt.mutable_outputs())[file["path"].as<std::string>()] = ToBlob(file);
    }
  }
  return response;
}

absl::StatusOr<AttemptKey> FindAttempt(Transaction& tx, int64_t run_id, int number) {
  const pqxx::result rows = tx.Run(kFindAttempt, run_id, number);
  if (!rows.empty()) return AttemptKey{rows[0]["id"].as<int64_t>(), rows[0]["number"].as<int>()};
  if (number == 0) return AttemptKey{};
  return absl::NotFoundError(absl::StrCat("the run has no attempt ", number));
}

}  // namespace fairsweep::store
