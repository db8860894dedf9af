#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>
#include <stop_token>

#include "absl/time/time.h"
#include "common/surroundings/local_home.h"
#include "server/access/gate.h"
#include "server/api/grafana.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/database.h"
#include "server/store/work_signal.h"
#include "server/upkeep/server_metrics.h"

namespace fairsweep {

// What the services work with. All of it outlives them.
struct Backend {
  store::Database& database;
  // A pool of its own, so that no crowd of clients can keep a lease from being renewed.
  store::Database& lease_database;
  const store::WorkSignal& work_signal;
  Gate& gate;
  ServerMetrics& metrics;
  absl::Duration lease;
  RetryLimits retry_limits;
  Grafana grafana;
  LocalHome home;
  // Ends the calls that wait.
  std::stop_token stop;
};

std::unique_ptr<grpc::Service> MakeSweepService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeBlobService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeTokenService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeWorkerService(const Backend& backend);

}  // namespace fairsweep
