#include <optional>
#include <utility>

#include "common/process/wait.h"
#include "server/store/census.h"
#include "server/store/stopwatch.h"
#include "server/upkeep/chores.h"

namespace fairsweep::chores {

// Not at each scrape: anyone may scrape, and /metrics must answer while the database is away.
void TakeCensuses(const std::stop_token& stop, store::Database& database, ServerMetrics& metrics) {
  absl::Duration rest;
  do {
    const store::Stopwatch stopwatch;
    auto census = database.Read([](store::Transaction& tx) -> absl::StatusOr<store::Census> {
      return store::TakeCensus(tx);
    });
    LogUnlessOutage(census.status());
    metrics.SetCensus(census.ok() ? std::optional(*std::move(census)) : std::nullopt);
    rest = stopwatch.Rest(absl::Seconds(3), absl::Seconds(30));
  } while (SleepFor(rest, stop));
}

}  // namespace fairsweep::chores
