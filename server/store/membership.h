#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/store/database.h"
#include "server/store/run_selection.h"

namespace fairsweep::store {

// What a sweep asks of runs: joining them, asking again, and withdrawing. All but CountReusable
// need the sweep to be new in this transaction, or locked by it.

// Some seeds of every cell of a sweep.
struct RunRequest {
  RunRequest(std::span<const nlohmann::json> configs, std::vector<int64_t> seeds,
             int first_seed_index, std::string device);

  std::vector<int64_t> seeds;
  int first_seed_index;
  // The sweep's. Work done on another kind of device is not reused.
  std::string device;
  // Every cell's run with the first seed, then with the second, and so on.
  std::vector<std::string> hashes;
};

// How many of the requested runs would need no training of their own.
int CountReusable(Transaction& tx, const RunRequest& request);

// Joins the sweep to the runs, creating those that are new. It adopts a run's latest result or its
// attempt in progress, and queues the others. Returns CountReusable.
int JoinRuns(Transaction& tx, int64_t sweep_id, const RunRequest& request);

// FailedPrecondition if the sweep was trained with other arithmetic than this release has, so that
// more training would mix the two in one cell.
absl::Status CheckNumerics(Transaction& tx, int64_t sweep_id);

// Queues the selected runs again, those that have ended. Returns how many.
int RerunRuns(Transaction& tx, int64_t sweep_id, const RunSelection& selection);

// Withdraws the sweep from its queued and running runs, and ends the attempts that no other sweep
// is waiting for. Returns how many runs it withdrew from.
int WithdrawRuns(Transaction& tx, int64_t sweep_id);

// Withdraws the sweep, and removes it with the runs that no other sweep has. Returns how many those
// were.
int DeleteSweep(Transaction& tx, int64_t sweep_id);

}  // namespace fairsweep::store
