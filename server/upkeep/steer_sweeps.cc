#include <map>
#include <utility>

#include "common/process/wait.h"
#include "server/store/steering.h"
#include "server/store/stopwatch.h"
#include "server/upkeep/chores.h"

namespace fairsweep::chores {

void SteerSweeps(const std::stop_token& stop, store::Database& database) {
  constexpr absl::Duration kPeriod = absl::Milliseconds(200);
  using Headways = std::map<int64_t, store::Headway>;
  Headways steered_at;
  absl::Duration rest = kPeriod;
  while (SleepFor(rest, stop)) {
    const store::Stopwatch stopwatch;
    auto sweeps = database.Read([](store::Transaction& tx) -> absl::StatusOr<Headways> {
      return store::ListSteeredSweeps(tx);
    });
    LogUnlessOutage(sweeps.status());
    if (!sweeps.ok()) continue;
    for (auto& [id, headway] : *sweeps) {
      if (headway.outstanding_runs > 0 && steered_at[id] == headway) continue;
      const absl::Status done = database.Write([&](store::Transaction& tx) {
        store::SteerSweep(tx, id);
        return absl::OkStatus();
      });
      if (!done.ok()) headway = {};  // So that it is tried again.
      LogUnlessOutage(done);
    }
    steered_at = *std::move(sweeps);
    rest = stopwatch.Rest(kPeriod, absl::Seconds(30));
  }
}

}  // namespace fairsweep::chores
