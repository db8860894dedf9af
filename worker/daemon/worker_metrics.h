#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/registry.h>

#include <map>
#include <memory>

#include "fairsweep/v1/run.pb.h"

namespace fairsweep {

// The worker's /metrics: a fixed set of series, all present from the start. Thread-safe.
class WorkerMetrics {
 public:
  explicit WorkerMetrics(size_t slot_count);

  const std::shared_ptr<prometheus::Registry>& registry() const { return registry_; }

  void AttemptStarted();
  // `state` is SUCCEEDED, DIVERGED, FAILED, CANCELLED or RELEASED, which counts as cancelled.
  void AttemptEnded(v1::AttemptState state);

 private:
  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  prometheus::Gauge* busy_slots_;
  std::map<v1::AttemptState, prometheus::Counter*> attempts_;
};

}  // namespace fairsweep
