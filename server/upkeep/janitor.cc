#include "server/upkeep/janitor.h"

#include <algorithm>
#include <chrono>

#include "absl/log/log.h"
#include "common/base/text.h"
#include "common/process/wait.h"
#include "server/store/attempts.h"
#include "server/store/blobs.h"
#include "server/store/requests.h"
#include "server/store/summaries.h"
#include "server/store/workers.h"

namespace fairsweep {
namespace {

using Clock = std::chrono::steady_clock;

// While the database or this server was away, no worker could renew through it. So a lease is held
// against its worker only after this server has been in unbroken contact for the whole of one.
void ReapLeases(store::Database& database, ServerMetrics& metrics, absl::Duration lease,
                const RetryLimits& limits, const std::stop_token& stop) {
  const absl::Duration period = std::min(lease / 8, absl::Seconds(1));
  Clock::time_point contact_start = Clock::now();
  Clock::time_point last_contact = contact_start;
  bool was_reachable = true;
  while (SleepFor(period, stop)) {
    const absl::StatusOr<int> reaped = database.Write([&](store::Transaction& tx) {
      if (absl::FromChrono(Clock::now() - last_contact) > lease / 2) contact_start = Clock::now();
      const absl::Duration contact = absl::FromChrono(Clock::now() - contact_start);
      return absl::StatusOr<int>(store::ReapExpiredAttempts(tx, contact, limits));
    });
    if (reaped.ok()) {
      last_contact = Clock::now();
      metrics.CountEndings(v1::ATTEMPT_STATE_LOST, *reaped);
      LOG_IF(WARNING, *reaped > 0) << Plural(*reaped, "lease") << " ran out";
    }
    if (!reaped.ok() || !was_reachable) contact_start = Clock::now();
    LOG_IF(WARNING, was_reachable && !reaped.ok()) << reaped.status().message();
    LOG_IF(INFO, !was_reachable && reaped.ok()) << "the database is back";
    was_reachable = reaped.ok();
  }
}

void Tidy(store::Database& database, ServerMetrics& metrics, const std::stop_token& stop) {
  do {
    const absl::Status done = database.Write([&](store::Transaction& tx) {
      metrics.SetFleet(store::LoadQueueDepth(tx), store::CountOnlineWorkers(tx));
      store::ForgetOldRequests(tx);
      store::RemoveStaleUploads(tx);
      return absl::OkStatus();
    });
    LOG_IF(ERROR, !done.ok() && !absl::IsUnavailable(done)) << done;
  } while (SleepFor(absl::Seconds(5), stop));
}

}  // namespace

Janitor::Janitor(store::Database& database, store::Database& lease_database, ServerMetrics& metrics,
                 absl::Duration lease, RetryLimits limits)
    : reaper_([&, lease, limits](const std::stop_token& stop) {
        ReapLeases(lease_database, metrics, lease, limits, stop);
      }),
      tidier_([&](const std::stop_token& stop) { Tidy(database, metrics, stop); }) {}

}  // namespace fairsweep
