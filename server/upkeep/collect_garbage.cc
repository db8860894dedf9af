#include <algorithm>
#include <string>

#include "absl/log/log.h"
#include "common/process/wait.h"
#include "server/scheduling/contact.h"
#include "server/store/attempts.h"
#include "server/store/blobs.h"
#include "server/store/requests.h"
#include "server/upkeep/chores.h"

namespace fairsweep::chores {
namespace {

bool CollectSharedFiles(store::Transaction& tx, const UpkeepOptions& options) {
  // They are huge, and a run leaves another with each checkpoint.
  const absl::Duration grace = std::min(options.blob_grace, absl::Minutes(5));
  return store::CollectSharedFiles(tx, grace, [&](const std::string& sha256) {
    const absl::Status removed = options.shared
                                     ? options.shared->Outputs().Remove(sha256)
                                     : absl::FailedPreconditionError("this server has no --shared");
    if (!removed.ok()) {
      LOG_EVERY_N_SEC(WARNING, 3600)
          << "unused files stay in the shared folder: " << removed.message();
    }
    return removed.ok();
  });
}

}  // namespace

void CollectGarbage(const std::stop_token& stop, store::Database& database,
                    const UpkeepOptions& options) {
  const absl::Duration period = std::min(options.blob_grace / 2, absl::Seconds(5));
  // After an outage, workers need a while to name the blobs that they uploaded before it.
  const absl::Duration settling_time = std::min(options.blob_grace, absl::Minutes(10));
  Contact contact(/*longest_gap=*/absl::Minutes(5));
  bool has_more = false;
  do {
    const absl::Status done = database.Write([&](store::Transaction& tx) {
      if (!has_more) store::ForgetOldRequests(tx);
      has_more = contact.Extend(store::LeaseClock(tx)) > settling_time &&
                 (store::CollectBlobs(tx, options.blob_grace) || CollectSharedFiles(tx, options));
      return absl::OkStatus();
    });
    if (!done.ok()) {
      contact.Break();
      has_more = false;
    }
    LogUnlessOutage(done);
  } while (SleepFor(has_more ? absl::ZeroDuration() : period, stop));
}

}  // namespace fairsweep::chores
