#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/log/log.h"
#include "common/base/text.h"
#include "common/process/wait.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/attempts.h"
#include "server/store/database.h"
#include "server/store/workers.h"
#include "server/upkeep/chores.h"

namespace fairsweep::chores {

void ReapLeases(const std::stop_token& stop, store::Database& database, ServerMetrics& metrics,
                const UpkeepOptions& options) {
  const absl::Duration period = std::min(options.lease / 8, absl::Seconds(1));
  Contact contact(/*longest_gap=*/options.lease / 2);
  bool was_reachable = true;
  while (SleepFor(period, stop)) {
    const auto reaped =
        database.Write([&](store::Transaction& tx) -> absl::StatusOr<std::vector<store::Fate>> {
          return store::ReapExpiredAttempts(tx, contact.Extend(store::LeaseClock(tx)),
                                            options.retry_limits);
        });
    if (reaped.ok()) {
      metrics.Count(*reaped);
      LOG_IF(WARNING, !reaped->empty()) << Plural(std::ssize(*reaped), "lease") << " ran out";
    } else {
      contact.Break();
    }
    LOG_IF(WARNING, was_reachable && !reaped.ok()) << reaped.status().message();
    LOG_IF(INFO, !was_reachable && reaped.ok()) << "the database is back";
    was_reachable = reaped.ok();
  }
}

// Not at each scrape: anyone may scrape, and /metrics must answer while the database is away.
void KeepTotals(const std::stop_token& stop, store::Database& database, ServerMetrics& metrics) {
  absl::Duration rest;
  do {
    const store::Stopwatch stopwatch;
    auto totals = database.Read([](store::Transaction& tx) -> absl::StatusOr<store::Totals> {
      return store::CountTotals(tx);
    });
    LogUnlessOutage(totals.status());
    metrics.SetTotals(totals.ok() ? std::optional(*std::move(totals)) : std::nullopt);
    rest = stopwatch.Rest(absl::Seconds(3), absl::Seconds(30));
  } while (SleepFor(rest, stop));
}

}  // namespace fairsweep::chores
