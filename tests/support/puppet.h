#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/rpc/connection.h"
#include "fairsweep/v1/worker_service.grpc.pb.h"

namespace fairsweep {

using Workers = v1::WorkerService::Stub;

// A worker that trains nothing: the test makes each of its calls, through the real protocol.
class Puppet {
 public:
  struct Offers {
    bool commands;
    bool shared_folder;
  };

  // Opens a session.
  explicit Puppet(Connection connection, int slots = 16, const std::string& device_kind = "cpu",
                  Offers offers = {});

  const v1::OpenSessionRequest& handshake() const { return handshake_; }

  // Asks once for up to `count` runs. An empty id makes a new request.
  std::vector<v1::Assignment> Claim(int count, const std::string& request_id = "",
                                    absl::Duration wait = absl::ZeroDuration()) const;
  // The attempt of the one run that must be there.
  int64_t ClaimOne() const;

  // Each returns whether the server accepted the attempts as this worker's.
  bool Report(const std::vector<v1::AttemptReport>& reports) const;
  bool Succeed(int64_t attempt, double val_loss) const;
  bool End(int64_t attempt, v1::AttemptState state, const std::string& error = "") const;
  bool Renew(const std::vector<int64_t>& attempts) const;

  // Reports, and in the same call asks for up to `count` runs.
  std::vector<v1::Assignment> ReportAndClaim(const std::vector<v1::AttemptReport>& reports,
                                             int count, const std::string& claim_id = "") const;

  void Close() const;

 private:
  Connection connection_;
  v1::OpenSessionRequest handshake_;
};

v1::AttemptReport SuccessReport(int64_t attempt, double val_loss);

void AddPoint(v1::AttemptReport& report, const std::string& name, int64_t step, double value);

}  // namespace fairsweep
