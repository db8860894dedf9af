#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/planning/plan.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/store/database.h"
#include "server/store/runs.h"

namespace fairsweep::store {

// What a sweep asks of runs: joining them, asking again, and withdrawing. All but those that
// count need the sweep to be new in this transaction, or locked by it.

// Some seeds of some cells of a sweep.
struct RunRequest {
  // Asks for `new_seeds` of a cell that has `first_seed_index` so far, to be trained as far as
  // `rung` or else to the end.
  void Add(int cell_index, const nlohmann::json& config, std::span<const int64_t> new_seeds,
           int first_seed_index, std::optional<int64_t> rung = std::nullopt);

  int size() const { return static_cast<int>(hashes.size()); }

  bool IsCommand(int position) const { return commands[position] != nullptr; }

  // The sweep's. Work done on another kind of device is not reused.
  std::string device;
  v1::Reuse reuse = v1::REUSE_UNSPECIFIED;

  // For each cell that is a command, the whole config of one of its runs.
  std::map<int, nlohmann::json> first_configs;

  // An entry for each run.
  std::vector<int> cell_indexes;
  std::vector<int> seed_indexes;
  std::vector<int64_t> seeds;
  std::vector<std::string> hashes;
  std::vector<std::optional<int64_t>> rungs;
  // Set for a command: its config, less the shipped files, which all the runs of a cell share.
  std::vector<std::shared_ptr<const nlohmann::json>> commands;
  // Set where the hash is that of a run with other shipped files: what differs.
  std::vector<std::optional<std::string>> borrowed;
  // Set for a run with a shared start.
  std::vector<std::optional<std::string>> start_hashes;
  std::vector<std::optional<int64_t>> start_steps;
};

// The runs that a plan's cells start with.
RunRequest FirstRuns(const Plan& plan);

// The looks that a new sweep must pay for, with those of earlier sweeps whose results it shares.
int CountLooks(Transaction& tx, const v1::SweepSpec& spec, const RunRequest& request);

// Joins the sweep to the runs, creating those that are new. It adopts a run's result if that is
// known to suit, or a built-in family's attempt in progress, and queues the others.
void JoinRuns(Transaction& tx, int64_t sweep_id, const RunRequest& request);

// Locks the runs that the sweep has at these indexes, and returns their rows.
std::vector<int64_t> LockRunsAt(Transaction& tx, int64_t sweep_id,
                                const std::vector<int>& cell_indexes,
                                const std::vector<int>& seed_indexes);

// As JoinRuns, in place of the runs that the sweep has there, none of which is queued or running.
void RejoinRuns(Transaction& tx, int64_t sweep_id, const RunRequest& request);

// How many seeds each cell has, in index order.
std::vector<int> CountSeeds(Transaction& tx, int64_t sweep_id);

// FailedPrecondition if the sweep was imported, or trained with other arithmetic than this release
// has, so that more training would mix the two in one cell.
absl::Status CheckTrainable(Transaction& tx, int64_t sweep_id);

struct Requeued {
  int runs;
  int with_results;
};

// Queues the selected runs again, those that have ended and were not pruned, and evicts their
// cached starts so that all of each is trained again. A run that has a result keeps it, unless
// `replace`. One that has none goes on from its checkpoint, unless `fresh`.
Requeued RerunRuns(Transaction& tx, int64_t sweep_id, const RunSelection& selection,
                   const v1::RerunRunsRequest& request);

// Withdraws the sweep from its queued and running runs, and ends the attempts that no other sweep
// is waiting for. Their checkpoints stay. Returns how many runs it withdrew from.
int WithdrawRuns(Transaction& tx, int64_t sweep_id);

// The same for its queued runs alone. One that waits for another try has failed.
void WithdrawQueuedRuns(Transaction& tx, int64_t sweep_id);

// Withdraws the sweep, and removes it with the runs that no other sweep has. Returns how many those
// were.
int DeleteSweep(Transaction& tx, int64_t sweep_id);

}  // namespace fairsweep::store
