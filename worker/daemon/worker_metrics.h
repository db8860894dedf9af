#pragma once

#include <prometheus/collectable.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/metric_family.h>
#include <prometheus/registry.h>

#include <map>
#include <vector>

#include "fairsweep/v1/run.pb.h"
#include "worker/daemon/slots/gpu_monitor.h"

namespace fairsweep {

// The worker's /metrics: a fixed set of series, all present from the start. The GPUs are read at
// each scrape. Thread-safe.
class WorkerMetrics final : public prometheus::Collectable {
 public:
  explicit WorkerMetrics(size_t slot_count, GpuMonitor gpus = {});

  void AttemptStarted();
  // `state` is any that a worker can see an attempt end in, which is all but LOST.
  void AttemptEnded(v1::AttemptState state);
  void AddTrainedTokens(double tokens);

  std::vector<prometheus::MetricFamily> Collect() const override;

 private:
  const GpuMonitor gpus_;
  prometheus::Registry registry_;
  prometheus::Gauge* busy_slots_;
  prometheus::Counter* trained_tokens_;
  std::map<v1::AttemptState, prometheus::Counter*> attempts_;
};

}  // namespace fairsweep
