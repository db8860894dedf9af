#pragma once

#include <grpcpp/impl/service_type.h>
#include <grpcpp/support/status.h>

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/surroundings/private_copy.h"
#include "server/access/gate.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/database.h"
#include "server/upkeep/server_metrics.h"

namespace fairsweep {

// Links to the dashboards of deploy/grafana.
class Grafana {
 public:
  // `url` is where users' browsers find Grafana, or empty if there is none. Errors are
  // InvalidArgument.
  static absl::StatusOr<Grafana> At(std::string_view url);

  // Empty if there is no Grafana.
  std::string SweepUrl(std::string_view sweep_id) const;

 private:
  std::string root_;
};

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

// The status for a handler to return. An internal error is logged, and its details, which may hold
// SQL, stay on the server.
grpc::Status Reply(const absl::Status& status);

}  // namespace fairsweep
