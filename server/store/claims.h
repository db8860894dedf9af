#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Starts an attempt on as many of the free slots as there is work for, without waiting. Within a
// sweep, every cell's first seed goes before any cell's second, so a whole table arrives early.
absl::StatusOr<std::vector<v1::Assignment>> ClaimRuns(Transaction& tx,
                                                      const v1::ClaimRunsRequest& request);

}  // namespace fairsweep::store
