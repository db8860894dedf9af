#include "server/upkeep/janitor.h"

#include <algorithm>

#include "absl/log/log.h"
#include "common/base/text.h"
#include "common/process/wait.h"
#include "server/scheduling/contact.h"
#include "server/store/attempts.h"
#include "server/store/blobs.h"
#include "server/store/requests.h"
#include "server/store/summaries.h"
#include "server/store/workers.h"

namespace fairsweep {
namespace {

void ReapLeases(store::Database& database, ServerMetrics& metrics, absl::Duration lease,
                const RetryLimits& limits, const std::stop_token& stop) {
  const absl::Duration period = std::min(lease / 8, absl::Seconds(1));
  Contact contact(/*longest_gap=*/lease / 2);
  bool was_reachable = true;
  while (SleepFor(period, stop)) {
    const absl::StatusOr<int> reaped = database.Write([&](store::Transaction& tx) {
      return absl::StatusOr<int>(
          store::ReapExpiredAttempts(tx, contact.Extend(store::LeaseClock(tx)), limits));
    });
    if (reaped.ok()) {
      metrics.CountEndings(v1::ATTEMPT_STATE_LOST, *reaped);
      LOG_IF(WARNING, *reaped > 0) << Plural(*reaped, "lease") << " ran out";
    } else {
      contact.Break();
    }
    LOG_IF(WARNING, was_reachable && !reaped.ok()) << reaped.status().message();
    LOG_IF(INFO, !was_reachable && reaped.ok()) << "the database is back";
    was_reachable = reaped.ok();
  }
}

// After an outage, workers need a while to name the blobs that they uploaded before it.
void Tidy(store::Database& database, ServerMetrics& metrics, absl::Duration blob_grace,
          const std::stop_token& stop) {
  const absl::Duration period = std::min(blob_grace / 2, absl::Seconds(5));
  const absl::Duration settling_time = std::min(blob_grace, absl::Minutes(10));
  Contact contact(/*longest_gap=*/absl::Minutes(5));
  bool has_more = false;
  do {
    const absl::Status done = database.Write([&](store::Transaction& tx) {
      if (!has_more) {
        metrics.SetFleet(store::LoadQueueDepth(tx), store::CountOnlineWorkers(tx, "any"));
        store::ForgetOldRequests(tx);
      }
      has_more = contact.Extend(store::LeaseClock(tx)) > settling_time &&
                 store::CollectBlobs(tx, blob_grace);
      return absl::OkStatus();
    });
    if (!done.ok()) {
      contact.Break();
      has_more = false;
    }
    LOG_IF(ERROR, !done.ok() && !absl::IsUnavailable(done)) << done;
  } while (SleepFor(has_more ? absl::ZeroDuration() : period, stop));
}

}  // namespace

Janitor::Janitor(store::Database& database, store::Database& lease_database, ServerMetrics& metrics,
                 const UpkeepOptions& options)
    : reaper_([&, options](const std::stop_token& stop) {
        ReapLeases(lease_database, metrics, options.lease, options.retry_limits, stop);
      }),
      tidier_([&, options](const std::stop_token& stop) {
        Tidy(database, metrics, options.blob_grace, stop);
      }) {}

}  // namespace fairsweep
