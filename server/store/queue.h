#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

struct Taken {
  std::vector<v1::Assignment> assignments;
  // For the next call, so that sweeps take turns.
  int64_t last_served = 0;
  // Finite if the worker got nothing because it is unhealthy: when it may try again.
  absl::Duration rest = absl::InfiniteDuration();
};

// Starts an attempt on as many of the free slots as there is work for, without waiting. Within a
// sweep, every cell's first seed goes before any cell's second, so a whole table arrives early.
// A run whose shared start a sibling is training comes after all other work of its priority.
absl::StatusOr<Taken> TakeRuns(Transaction& tx, const v1::ClaimRunsRequest& request,
                               int64_t last_served);

}  // namespace fairsweep::store
