#include "server/upkeep/upkeep.h"

#include <functional>

#include "absl/log/log.h"
#include "server/upkeep/chores.h"

namespace fairsweep {

Upkeep::Upkeep(store::Database& database, store::Database& lease_database, ServerMetrics& metrics,
               const UpkeepOptions& options) {
  using std::ref;
  chores_.emplace_back(chores::ReapLeases, ref(lease_database), ref(metrics), ref(options));
  chores_.emplace_back(chores::CollectGarbage, ref(database), ref(options));
  chores_.emplace_back(chores::SteerSweeps, ref(database));
  chores_.emplace_back(chores::StoreReports, ref(database));
  if (!options.home.path.empty()) {
    chores_.emplace_back(chores::TidyHome, ref(database), ref(options.home));
  }
  if (metrics.is_served()) chores_.emplace_back(chores::KeepTotals, ref(database), ref(metrics));
}

// All at once, so that none starts more work while another is being waited for.
Upkeep::~Upkeep() {
  for (std::jthread& chore : chores_) chore.request_stop();
}

void chores::LogUnlessOutage(const absl::Status& status) {
  LOG_IF(ERROR, !status.ok() && !absl::IsUnavailable(status)) << status;
}

}  // namespace fairsweep
