#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/registry.h>

#include <map>
#include <memory>

#include "fairsweep/v1/run.pb.h"
#include "server/store/summaries.h"

namespace fairsweep {

// What the server shows on /metrics: a fixed set of series. Thread-safe.
class ServerMetrics {
 public:
  ServerMetrics();

  const std::shared_ptr<prometheus::Registry>& registry() const { return registry_; }

  void CountEndings(v1::AttemptState state, int count = 1);
  void SetFleet(const store::QueueDepth& depth, int online_workers);

 private:
  std::shared_ptr<prometheus::Registry> registry_;
  std::map<v1::AttemptState, prometheus::Counter*> endings_;
  prometheus::Gauge* queued_;
  prometheus::Gauge* running_;
  prometheus::Gauge* online_workers_;
};

}  // namespace fairsweep
