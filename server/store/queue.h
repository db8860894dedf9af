#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/database.h"
#include "server/store/workers.h"

namespace fairsweep::store {

struct Taken {
  std::vector<v1::Assignment> assignments;
  // Finite if the worker got nothing because it is unhealthy: when it may try again.
  absl::Duration rest = absl::InfiniteDuration();
};

// One worker's call for runs.
struct Claimant {
  // As FindCallers gave it for this claim.
  const OpenWorker* worker;
  std::string claim;
  std::set<int> free;
  Taken taken;
};

// Starts an attempt on as many of the free slots as there is work for, without waiting. Within a
// sweep, every cell's first seed goes before any cell's second, so a whole table arrives early.
// A run whose shared start a sibling is training comes after all other work of its priority.
// Returns the `last_served` for the next call, so that sweeps take turns.
int64_t TakeRuns(Transaction& tx, std::span<Claimant> claimants, int64_t last_served);

}  // namespace fairsweep::store
