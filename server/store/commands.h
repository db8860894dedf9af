#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// The two ends of a command's attempt, at which its surroundings are held against its sweep's.

// The request has been checked. Safe to repeat.
absl::StatusOr<v1::BeginCommandResponse> BeginCommand(Transaction& tx,
                                                      const v1::BeginCommandRequest& request);

// Records what an ending says of the surroundings of a live attempt, whose run is locked. Returns
// whether its work may count.
bool EndCommand(Transaction& tx, int64_t attempt_id, const v1::AttemptEnding& ending);

}  // namespace fairsweep::store
