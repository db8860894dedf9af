#include "server/store/sweeps.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "server/store/blobs.h"
#include "server/store/columns.h"
#include "server/store/reports.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kInsertSweep{"insert_sweep", R"sql(
  INSERT INTO sweeps (name, spec, metric, look_count, priority, device, timeout, has_commands,
                      needs_shared_folder)
  VALUES ($1, $2, $3, $4, $5, $6, make_interval(secs => nullif($7::double precision, 0)), $8, $9)
  RETURNING id)sql"};
constexpr Query kSetReuse{"set_reuse",
                          "UPDATE sweeps SET reuse = $2, local_key = $3 WHERE id = $1"};

constexpr Query kTakesAny{"takes_any_result", "SELECT reuse = 'any' FROM sweeps WHERE id = $1"};

constexpr Query kLocalKey{"local_key", "SELECT local_key FROM sweeps WHERE id = $1"};

constexpr Query kNamesakes{"namesakes", R"sql(
  SELECT id FROM sweeps WHERE name = $1 ORDER BY id DESC LIMIT 20)sql"};

constexpr Query kReferToBlob{"refer_to_blob", R"sql(
  INSERT INTO sweep_blobs (sweep_id, blob_id) VALUES ($1, $2) ON CONFLICT DO NOTHING)sql"};
constexpr Query kInsertCells{"insert_cells", R"sql(
  WITH added AS (
    INSERT INTO cells (sweep_id, cell_index, axes, family, parameters, full_precision_parameters,
                       embedding_parameters, frozen_parameters, steps, options, solved, config, summaries,
                       ranges, halved, packed_bytes, flops_per_token, state_bytes, train_flops)
    SELECT $1, index, axes, family, parameters, full_precision_parameters, embedding_parameters,
           frozen_parameters, steps, coalesce(options, '{}'), solved, config, nullif(summaries, '{}'),
           nullif(ranges, '[]'), halved, packed_bytes, flops_per_token, state_bytes, train_flops
    FROM jsonb_to_recordset($2) AS (
      index integer, axes jsonb, family text, parameters bigint, full_precision_parameters bigint,
      embedding_parameters bigint, frozen_parameters bigint, steps bigint, options jsonb,
      solved jsonb, config jsonb, summaries jsonb, ranges jsonb, halved boolean, packed_bytes bigint,
      flops_per_token double precision, state_bytes bigint, train_flops double precision)
    RETURNING 1
  )
  UPDATE sweeps SET cell_count = cell_count + (SELECT count(*) FROM added) WHERE id = $1)sql"};

constexpr Query kById{"sweep_by_id", "SELECT id FROM sweeps WHERE id = $1"};
constexpr Query kByName{"sweep_by_name", R"sql(
  SELECT id FROM sweeps WHERE name = $1 ORDER BY id DESC LIMIT 1)sql"};
constexpr Query kLockSweep{"lock_sweep", "SELECT id FROM sweeps WHERE id = $1 FOR NO KEY UPDATE"};
constexpr Query kListIds{"list_sweep_ids", R"sql(
  SELECT id FROM sweeps WHERE id <= $1 ORDER BY id DESC LIMIT $2)sql"};

constexpr Query kLoadSweep{"load_sweep", R"sql(
  SELECT name, metric, priority, device, paused, steering, imported, cell_count, look_count, run_count,
         stop_reason, extract(epoch FROM created_at) AS created, counts.*
  FROM sweeps, LATERAL (
    SELECT count(*) FILTER (WHERE state = 'queued') AS queued,
           count(*) FILTER (WHERE state = 'running') AS running,
           count(*) FILTER (WHERE state = 'diverged') AS diverged,
           count(*) FILTER (WHERE state = 'failed') AS failed,
           count(*) FILTER (WHERE state = 'cancelled') AS cancelled,
           count(*) FILTER (WHERE state = 'halted') AS halted,
           count(*) FILTER (WHERE state = 'pruned') AS pruned
    FROM sweep_runs
    WHERE state IN ('queued', 'running', 'diverged', 'failed', 'cancelled', 'halted', 'pruned')
      AND sweep_id = $1) counts
  WHERE id = $1)sql"};
constexpr Query kLoadSpec{"load_spec", "SELECT spec FROM sweeps WHERE id = $1"};
constexpr Query kSaveSpec{"save_spec", "UPDATE sweeps SET spec = $2 WHERE id = $1"};
constexpr Query kAddLook{"add_look", "UPDATE sweeps SET look_count = look_count + 1 WHERE id = $1"};
constexpr Query kSetPaused{"set_paused", "UPDATE sweeps SET paused = $2 WHERE id = $1"};
constexpr Query kLoadCells{"load_cells", R"sql(
  SELECT cell_index, axes, family, parameters, full_precision_parameters, embedding_parameters,
         frozen_parameters, steps, options, solved, halved,
         packed_bytes, flops_per_token, state_bytes, train_flops,
         CASE WHEN coalesce(summaries, ranges) IS NOT NULL
                      THEN jsonb_build_object('summaries', summaries, 'ranges', ranges) END AS given
  FROM cells WHERE sweep_id = $1 ORDER BY cell_index)sql"};
constexpr Query kLoadConfigs{"load_configs", R"sql(
  SELECT config FROM cells WHERE sweep_id = $1 ORDER BY cell_index)sql"};

absl::Status NoSuchSweep(const std::string& reference) {
  return absl::NotFoundError(absl::StrCat("no sweep has the id or name ", Quote(reference)));
}

}  // namespace

int64_t InsertSweep(Transaction& tx, const Plan& plan, int look_count) {
  const v1::SweepSpec& spec = plan.spec;
  const auto id =
      tx.Value<int64_t>(kInsertSweep, spec.name(), ToJson(spec), spec.judging().metric(),
                        look_count, spec.scheduling().priority(), spec.scheduling().device(),
                        absl::ToDoubleSeconds(FromProto(spec.scheduling().timeout())),
                        HasCommands(spec), NeedsSharedFolder(spec));
  AddCells(tx, id, plan);
  ExpireReport(tx, id);
  return id;
}

void SetReuse(Transaction& tx, int64_t sweep_id, v1::Reuse reuse, const std::string& local_key) {
  const char* which = reuse == v1::REUSE_ANY ? "any" : "same";
  tx.Run(kSetReuse, sweep_id, reuse == v1::REUSE_NONE ? "none" : which, local_key);
}

bool TakesAnyResult(Transaction& tx, int64_t sweep_id) {
  return tx.Value<bool>(kTakesAny, sweep_id);
}

std::string LoadLocalKey(Transaction& tx, int64_t sweep_id) {
  return tx.Value<std::string>(kLocalKey, sweep_id);
}

absl::Status CheckUnambiguous(Transaction& tx, const std::string& reference) {
  if (!IsPrintable(reference)) return NoSuchSweep(reference);
  const auto ids = tx.Column<int64_t>(kNamesakes, reference);
  if (ids.size() < 2) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("several sweeps are named ", Quote(reference),
                                                 "; give an id: ", absl::StrJoin(ids, ", ")));
}

absl::Status HoldInputs(Transaction& tx, int64_t sweep_id, const v1::SweepSpec& spec) {
  for (const v1::Blob& input : InputsOf(spec)) {
    if (input.shared()) continue;
    const absl::StatusOr<StoredBlob> blob = HoldBlob(tx, input);
    if (!blob.ok()) {
      return absl::FailedPreconditionError(
          absl::StrCat(blob.status().message(), "; upload it first"));
    }
    if (blob->size_bytes != input.size_bytes()) {
      return absl::InvalidArgumentError(absl::StrCat("blob ", input.sha256(), " holds ",
                                                     blob->size_bytes, " bytes, not ",
                                                     input.size_bytes()));
    }
    tx.Run(kReferToBlob, sweep_id, blob->id);
  }
  return absl::OkStatus();
}

void AddCells(Transaction& tx, int64_t sweep_id, const Plan& plan) {
  constexpr size_t kCellsPerStatement = 2000;
  nlohmann::json rows;
  for (size_t i = 0; i < plan.cells.size(); ++i) {
    rows.push_back(nlohmann::json::parse(ToJson(plan.cells[i])));
    rows.back()["config"] = plan.configs[i];
    if (rows.size() == kCellsPerStatement || i + 1 == plan.cells.size()) {
      tx.Run(kInsertCells, sweep_id, rows.dump());
      rows.clear();
    }
  }
}

absl::StatusOr<int64_t> FindSweep(Transaction& tx, const std::string& reference) {
  if (reference.empty()) return absl::InvalidArgumentError("name a sweep, by its id or name");
  if (!IsPrintable(reference)) return NoSuchSweep(reference);
  int64_t id = 0;
  const bool is_id =
      std::ranges::all_of(reference, absl::ascii_isdigit) && absl::SimpleAtoi(reference, &id);
  const auto found = is_id ? tx.Column<int64_t>(kById, id) : tx.Column<int64_t>(kByName, reference);
  if (found.empty()) return NoSuchSweep(reference);
  return found.front();
}

absl::StatusOr<int64_t> LockSweep(Transaction& tx, const std::string& reference) {
  ASSIGN_OR_RETURN(const int64_t id, FindSweep(tx, reference));
  if (tx.Run(kLockSweep, id).empty()) return NoSuchSweep(reference);
  ExpireReport(tx, id);
  return id;
}

v1::Sweep LoadSweep(Transaction& tx, int64_t sweep_id) {
  const pqxx::result rows = tx.Run(kLoadSweep, sweep_id);
  const pqxx::row_ref row = rows.one_row_ref();
  v1::Sweep sweep;
  sweep.set_id(absl::StrCat(sweep_id));
  sweep.set_name(row["name"].view());
  sweep.set_metric(row["metric"].view());
  sweep.set_priority(row["priority"].as<int>());
  sweep.set_device(row["device"].view());
  sweep.set_cell_count(row["cell_count"].as<int>());
  sweep.set_look_count(row["look_count"].as<int>());
  sweep.set_stop_reason(row["stop_reason"].view());
  sweep.set_imported(row["imported"].as<bool>());
  *sweep.mutable_create_time() = ToTimestamp(row["created"]);
  v1::RunCounts& runs = *sweep.mutable_run_counts();
  runs.set_total(row["run_count"].as<int>());
  runs.set_queued(row["queued"].as<int>());
  runs.set_running(row["running"].as<int>());
  runs.set_diverged(row["diverged"].as<int>());
  runs.set_failed(row["failed"].as<int>());
  runs.set_cancelled(row["cancelled"].as<int>());
  runs.set_halted(row["halted"].as<int>());
  runs.set_pruned(row["pruned"].as<int>());
  const int outstanding = Outstanding(runs);
  runs.set_succeeded(runs.total() - outstanding - runs.diverged() - runs.failed() -
                     runs.cancelled() - runs.halted() - runs.pruned());
  sweep.set_state(runs.cancelled() > 0 ? v1::SWEEP_STATE_CANCELLED : v1::SWEEP_STATE_FINISHED);
  if (outstanding > 0 || row["steering"].as<bool>()) {
    sweep.set_state(row["paused"].as<bool>() ? v1::SWEEP_STATE_PAUSED : v1::SWEEP_STATE_ACTIVE);
  }
  return sweep;
}

v1::SweepSpec LoadSpec(Transaction& tx, int64_t sweep_id) {
  v1::SweepSpec spec;
  ReadMessage(tx.Run(kLoadSpec, sweep_id).one_field_ref(), spec);
  return spec;
}

void SaveSpec(Transaction& tx, int64_t sweep_id, const v1::SweepSpec& spec) {
  tx.Run(kSaveSpec, sweep_id, ToJson(spec));
}

void AddLook(Transaction& tx, int64_t sweep_id) { tx.Run(kAddLook, sweep_id); }

void SetPaused(Transaction& tx, int64_t sweep_id, bool paused) {
  tx.Run(kSetPaused, sweep_id, paused);
  if (!paused) AnnounceWork(tx);
}

std::vector<v1::Cell> LoadCells(Transaction& tx, int64_t sweep_id) {
  std::vector<v1::Cell> cells;
  for (const auto row : tx.Run(kLoadCells, sweep_id)) {
    v1::Cell& cell = cells.emplace_back();
    if (!row["given"].is_null()) ReadMessage(row["given"], cell);
    cell.set_index(row["cell_index"].as<int>());
    ReadMap(row["axes"], *cell.mutable_axes());
    cell.set_family(row["family"].view());
    cell.set_parameters(row["parameters"].as<int64_t>());
    cell.set_full_precision_parameters(row["full_precision_parameters"].as<int64_t>());
    cell.set_embedding_parameters(row["embedding_parameters"].as<int64_t>());
    cell.set_frozen_parameters(row["frozen_parameters"].as<int64_t>());
    cell.set_steps(row["steps"].as<int64_t>());
    cell.set_halved(row["halved"].as<bool>());
    cell.set_packed_bytes(row["packed_bytes"].as<int64_t>());
    cell.set_flops_per_token(row["flops_per_token"].as<double>());
    cell.set_state_bytes(row["state_bytes"].as<int64_t>());
    cell.set_train_flops(row["train_flops"].as<double>());
    ReadMessage(row["options"], *cell.mutable_options());
    for (const auto& name : nlohmann::json::parse(row["solved"].view())) {
      cell.add_solved(name.get<std::string>());
    }
  }
  return cells;
}

std::vector<nlohmann::json> LoadConfigs(Transaction& tx, int64_t sweep_id) {
  std::vector<nlohmann::json> configs;
  for (const auto row : tx.Run(kLoadConfigs, sweep_id)) {
    configs.push_back(nlohmann::json::parse(row[0].view()));
  }
  return configs;
}

std::vector<int64_t> ListSweepIds(Transaction& tx, int64_t highest, int limit) {
  return tx.Column<int64_t>(kListIds, highest, limit);
}

}  // namespace fairsweep::store
