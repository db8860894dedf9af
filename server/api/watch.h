#pragma once

#include <stop_token>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::api {

// Calls `send` with the sweep's progress whenever that changes, until no run is outstanding,
// `is_abandoned`, or the server stops. It holds a connection only while it reads.
absl::Status WatchSweep(store::Database& database, const v1::WatchSweepRequest& request,
                        absl::FunctionRef<void(const v1::WatchSweepResponse&)> send,
                        absl::FunctionRef<bool()> is_abandoned, const std::stop_token& stop);

}  // namespace fairsweep::api
