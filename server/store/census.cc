#include "server/store/census.h"

#include "server/scheduling/health.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kRuns{"census_of_runs", R"sql(
  SELECT sum(queued) FILTER (WHERE NOT paused), sum(queued) FILTER (WHERE paused), sum(running)
  FROM (SELECT count(*) FILTER (WHERE state = 'queued') AS queued,
               count(*) FILTER (WHERE state = 'running') AS running,
               (SELECT paused FROM sweeps WHERE id = sweep_id) AS paused
        FROM sweep_runs WHERE state IN ('queued', 'running') GROUP BY state, sweep_id) counts)sql"};

constexpr Query kOnline{"census_of_online_workers", R"sql(
  SELECT device_kind, count(*) FILTER (WHERE quick_failures < $1) AS healthy,
         count(*) FILTER (WHERE quick_failures >= $1) AS unhealthy,
         sum(cardinality(slot_names)) AS offered,
         sum((SELECT count(*) FROM attempts WHERE worker_id = w.id AND state = 'running')) AS busy
  FROM online_workers w GROUP BY device_kind)sql"};

constexpr Query kLost{"census_of_lost_workers", R"sql(
  SELECT count(*) FROM workers
  WHERE stopped_at IS NULL AND last_seen_at + lease BETWEEN now() - interval '15 minutes' AND now())sql"};

}  // namespace

Census TakeCensus(Transaction& tx) {
  const pqxx::result runs = tx.Run(kRuns);
  Census census{.queued_runs = runs[0][0].as<int64_t>(0),
                .paused_runs = runs[0][1].as<int64_t>(0),
                .running_runs = runs[0][2].as<int64_t>(0),
                .lost_workers = tx.Value<int64_t>(kLost),
                .slots = {{"cpu", {}}, {"cuda", {}}}};
  for (const auto row : tx.Run(kOnline, kUnhealthyFailures)) {
    census.healthy_workers += row["healthy"].as<int64_t>();
    census.unhealthy_workers += row["unhealthy"].as<int64_t>();
    census.slots[row["device_kind"].as<std::string>()] = {row["offered"].as<int64_t>(),
                                                          row["busy"].as<int64_t>()};
  }
  return census;
}

}  // namespace fairsweep::store
