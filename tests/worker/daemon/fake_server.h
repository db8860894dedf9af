#pragma once

#include <grpcpp/server.h>

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "common/rpc/connection.h"
#include "fairsweep/v1/worker_service.grpc.pb.h"

namespace fairsweep {

// The server's side of the worker protocol, in memory and on a loopback port. Thread-safe.
class FakeServer final : v1::WorkerService::Service {
 public:
  struct State {
    // Set by tests.
    std::deque<std::string> queue;  // The runs' JSON. Attempts are numbered from 1.
    std::map<std::string, std::string> blobs;
    std::set<int64_t> revoked;
    v1::Checkpoint resume_from;  // For every attempt, unless it has no file.
    int64_t shared_step = 0;
    std::set<int64_t> refuse_points_of;
    bool refuses_claims_in_reports = false;
    grpc::Status error;  // Every call's answer, unless OK.
    int claim_replies_to_lose = 0;
    bool vanishes_at_first_claim = false;

    // Seen by tests.
    std::set<std::string> open_sessions;
    std::map<int64_t, v1::AttemptReport> reports;  // Each attempt's, merged.
    std::map<int64_t, int> renewals;
    int downloads = 0;
    int failed_calls = 0;
  };

  FakeServer();
  ~FakeServer() override;

  Connection Connect() const { return {address_, "token"}; }

  State Snapshot();
  void Change(const std::function<void(State&)>& change);

 private:
  class Blobs;

  grpc::Status OpenSession(grpc::ServerContext*, const v1::OpenSessionRequest* request,
                           v1::OpenSessionResponse* response) override;
  grpc::Status ClaimRuns(grpc::ServerContext* context, const v1::ClaimRunsRequest* request,
                         v1::ClaimRunsResponse* response) override;
  grpc::Status RenewLeases(grpc::ServerContext*, const v1::RenewLeasesRequest* request,
                           v1::RenewLeasesResponse* response) override;
  grpc::Status ReportAttempts(grpc::ServerContext*, const v1::ReportAttemptsRequest* request,
                              v1::ReportAttemptsResponse* response) override;
  grpc::Status CloseSession(grpc::ServerContext*, const v1::CloseSessionRequest* request,
                            v1::CloseSessionResponse*) override;

  // Runs `handler` under the lock, unless an error is set or `worker_id` names no open session.
  grpc::Status Handle(const std::string& worker_id, const std::function<grpc::Status()>& handler);

  std::mutex mutex_;
  State state_;                                          // Guarded by mutex_.
  std::map<std::string, v1::ClaimRunsResponse> claims_;  // Guarded by mutex_.
  int64_t last_attempt_id_ = 0;                          // Guarded by mutex_.
  std::unique_ptr<Blobs> blobs_;
  std::string address_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace fairsweep
