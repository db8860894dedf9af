#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "nlohmann/json.hpp"
#include "server/steering/steering.h"
#include "server/store/membership.h"

namespace fairsweep::store {

// The trials and fresh seeds of a tuned sweep. All that write need the sweep to be new in this
// transaction, or locked by it.

// The runs that steering has asked for.
struct RoundRuns {
  RunRequest runs;
  // For each, its row of tuned_runs.
  std::vector<nlohmann::json> rows;
};

// For `trained` and `picked`. A pure function.
absl::StatusOr<RoundRuns> PlanRoundRuns(const Evidence& evidence, const Actions& actions);

// Stores their rows. The runs are then to be joined.
void SaveRoundRuns(Transaction& tx, int64_t sweep_id, std::span<const nlohmann::json> rows);

// Ends the trials at their rungs, and drops the checkpoints and weights that no other sweep wants.
// It locks the runs of `promoted` with theirs, since all must be locked in one order.
void StopTrials(Transaction& tx, int64_t sweep_id, const v1::Tuning& tuning,
                std::span<const TrialOrder> orders, const RunRequest& promoted);

// Each cell's rounds, with no fresh seeds yet.
std::vector<std::vector<Round>> LoadTrials(Transaction& tx, int64_t sweep_id,
                                           std::span<const v1::Cell> cells);

}  // namespace fairsweep::store
