#pragma once

#include <optional>
#include <thread>
#include <vector>

#include "absl/time/time.h"
#include "common/rpc/shared_folder.h"
#include "common/surroundings/private_copy.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/database.h"
#include "server/upkeep/server_metrics.h"

namespace fairsweep {

struct UpkeepOptions {
  absl::Duration lease;
  RetryLimits retry_limits;
  // How long a blob stays that has been uploaded, and that nothing has referred to since.
  absl::Duration blob_grace;
  // Without it, unused files there are left for a server that has it.
  std::optional<SharedFolder> shared;
  LocalHome home;
};

// Does the server's chores, each on a thread, for as long as it lives. Every server does them all,
// and they do not get in each other's way. The arguments outlive the object.
class Upkeep {
 public:
  // Leases are watched through `lease_database`, so that slow queries cannot starve that.
  Upkeep(store::Database& database, store::Database& lease_database, ServerMetrics& metrics,
         const UpkeepOptions& options);
  ~Upkeep();

 private:
  std::vector<std::jthread> chores_;
};

}  // namespace fairsweep
