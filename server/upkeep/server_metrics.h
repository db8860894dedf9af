#pragma once

#include <prometheus/collectable.h>
#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "server/store/attempts.h"
#include "server/store/database.h"
#include "server/store/workers.h"

namespace fairsweep {

// In seconds.
const prometheus::Histogram::BucketBoundaries& LatencyBuckets();

// What the server shows on /metrics, as docs/reference/monitoring.md lists it. Thread-safe.
class ServerMetrics final : public prometheus::Collectable {
 public:
  // The pools outlive this object.
  ServerMetrics(bool is_served, const store::Database& database,
                const store::Database& lease_database);

  // If not, what is costly to measure is left out.
  bool is_served() const { return is_served_; }

  prometheus::Registry& registry() { return registry_; }

  void Count(std::span<const store::Fate> fates);
  void ObserveClaim(absl::Duration duration);

  // Without one its series vanish, so that old figures cannot hide those of other servers.
  void SetTotals(std::optional<store::Totals> totals);

  std::vector<prometheus::MetricFamily> Collect() const override;

 private:
  const bool is_served_;
  const store::Database& database_;
  const store::Database& lease_database_;
  prometheus::Registry registry_;
  prometheus::Histogram& claims_;
  std::map<v1::AttemptState, prometheus::Counter*> attempts_;
  std::map<v1::RunState, prometheus::Counter*> runs_;
  mutable absl::Mutex mutex_;
  std::optional<store::Totals> totals_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace fairsweep
