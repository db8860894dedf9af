#pragma once

#include <thread>

#include "absl/time/time.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/database.h"
#include "server/upkeep/server_metrics.h"

namespace fairsweep {

struct UpkeepOptions {
  absl::Duration lease;
  RetryLimits retry_limits;
  // How long a blob stays once nothing refers to it.
  absl::Duration blob_grace;
};

// The server's periodic work, on threads that run for as long as this object lives. Every server
// does it, and they do not get in each other's way. The arguments outlive the object.
class Janitor {
 public:
  // Leases are watched through `lease_database`, so that slow queries cannot starve that.
  Janitor(store::Database& database, store::Database& lease_database, ServerMetrics& metrics,
          const UpkeepOptions& options);

 private:
  std::jthread reaper_;
  std::jthread tidier_;
};

}  // namespace fairsweep
