#include "server/upkeep/server_metrics.h"

#include <prometheus/gauge.h>
#include <prometheus/metric_family.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "common/base/version.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

using prometheus::Registry;

auto& Counters(Registry& registry, const std::string& name, const std::string& help) {
  return prometheus::BuildCounter().Name("fairsweep_server_" + name).Help(help).Register(registry);
}

auto& Gauges(Registry& registry, const std::string& name, const std::string& help) {
  return prometheus::BuildGauge().Name("fairsweep_server_" + name).Help(help).Register(registry);
}

void Set(prometheus::Family<prometheus::Gauge>& gauges, const prometheus::Labels& labels,
         int64_t value) {
  gauges.Add(labels).Set(static_cast<double>(value));
}

void Show(const store::Totals& totals, Registry& registry) {
  auto& runs = Gauges(registry, "outstanding_runs",
                      "Runs in the whole database that have yet to end, by state.");
  Set(runs, {{"state", "queued"}}, totals.queued_runs);
  Set(runs, {{"state", "paused"}}, totals.paused_runs);
  Set(runs, {{"state", "running"}}, totals.running_runs);
  auto& workers =
      Gauges(registry, "workers",
             "Workers in the whole database, by state. One counts as lost for 15 minutes.");
  Set(workers, {{"state", "online"}}, totals.healthy_workers);
  Set(workers, {{"state", "unhealthy"}}, totals.unhealthy_workers);
  Set(workers, {{"state", "lost"}}, totals.lost_workers);
  auto& offered =
      Gauges(registry, "slots", "Slots of the workers in the whole database, by kind of device.");
  auto& busy =
      Gauges(registry, "busy_slots", "Those of the slots that have an attempt in progress.");
  for (const auto& [device, slots] : totals.slots) {
    Set(offered, {{"device", device}}, slots.offered);
    Set(busy, {{"device", device}}, slots.busy);
  }
}

void Show(const std::string& pool, const store::PoolUsage& usage, Registry& registry) {
  const prometheus::Labels labels{{"pool", pool}};
  Set(Gauges(registry, "pool_max_connections", "The most connections that the pool may open."),
      labels, usage.limit);
  Set(Gauges(registry, "pool_busy_connections", "Connections that are in a transaction."), labels,
      usage.busy);
  Set(Gauges(registry, "pool_waiting_transactions", "Transactions that wait for a connection."),
      labels, usage.waiting);
  Counters(registry, "pool_wait_seconds_total",
           "Time that transactions have waited for a connection.")
      .Add(labels)
      .Increment(absl::ToDoubleSeconds(usage.waited));
}

}  // namespace

const prometheus::Histogram::BucketBoundaries& LatencyBuckets() {
  static const prometheus::Histogram::BucketBoundaries buckets{
      0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30};
  return buckets;
}

ServerMetrics::ServerMetrics(bool is_served, const store::Database& database,
                             const store::Database& lease_database)
    : is_served_(is_served),
      database_(database),
      lease_database_(lease_database),
      claims_(prometheus::BuildHistogram()
                  .Name("fairsweep_server_claim_duration_seconds")
                  .Help("Time to look for work for a worker, and to start what was found.")
                  .Register(registry_)
                  .Add({}, LatencyBuckets())) {
  Set(Gauges(registry_, "build_info", "Always 1, with the release as a label."),
      {{"version", std::string(Version())}}, 1);
  auto& attempts =
      Counters(registry_, "attempts_total", "Attempts that this server ended, by outcome.");
  for (const auto& [state, outcome] :
       {std::pair{v1::ATTEMPT_STATE_SUCCEEDED, "succeeded"},
        std::pair{v1::ATTEMPT_STATE_DIVERGED, "diverged"},
        std::pair{v1::ATTEMPT_STATE_FAILED, "failed"}, std::pair{v1::ATTEMPT_STATE_LOST, "lost"},
        std::pair{v1::ATTEMPT_STATE_RELEASED, "released"},
        std::pair{v1::ATTEMPT_STATE_HALTED, "halted"}}) {
    attempts_[state] = &attempts.Add({{"outcome", outcome}});
  }
  auto& runs =
      Counters(registry_, "runs_total", "Runs whose last attempt this server ended, by outcome.");
  for (const auto& [state, outcome] :
       {std::pair{v1::RUN_STATE_SUCCEEDED, "succeeded"},
        std::pair{v1::RUN_STATE_DIVERGED, "diverged"}, std::pair{v1::RUN_STATE_FAILED, "failed"}}) {
    runs_[state] = &runs.Add({{"outcome", outcome}});
  }
}

void ServerMetrics::Count(std::span<const store::Fate> fates) {
  for (const store::Fate& fate : fates) {
    attempts_.at(fate.attempt)->Increment();
    if (IsFinal(fate.run)) runs_.at(fate.run)->Increment();
  }
}

void ServerMetrics::ObserveClaim(absl::Duration duration) {
  claims_.Observe(absl::ToDoubleSeconds(duration));
}

void ServerMetrics::SetTotals(std::optional<store::Totals> totals) {
  const absl::MutexLock lock(mutex_);
  totals_ = std::move(totals);
}

std::vector<prometheus::MetricFamily> ServerMetrics::Collect() const {
  Registry present;
  Show("main", database_.Usage(), present);
  Show("leases", lease_database_.Usage(), present);
  {
    const absl::MutexLock lock(mutex_);
    Set(Gauges(present, "database_up",
               "Whether this server could read the database when it last tried."),
        {}, totals_ ? 1 : 0);
    if (totals_) Show(*totals_, present);
  }
  std::vector<prometheus::MetricFamily> families = registry_.Collect();
  std::ranges::move(present.Collect(), std::back_inserter(families));
  return families;
}

}  // namespace fairsweep
