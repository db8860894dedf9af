#include <algorithm>
#include <chrono>
#include <vector>

#include "absl/log/log.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "fairsweep/v1/worker_service.grpc.pb.h"
#include "server/api/backend.h"
#include "server/api/checks.h"
#include "server/api/exchange.h"
#include "server/store/attempts.h"
#include "server/store/commands.h"
#include "server/store/database.h"
#include "server/store/queue.h"
#include "server/store/steering.h"
#include "server/store/workers.h"

namespace fairsweep {
namespace {

using store::Transaction;
using Clock = std::chrono::steady_clock;

constexpr absl::Duration kMaxClaimWait = absl::Seconds(30);
// How long a waiting ClaimRuns trusts the work signal before it looks for itself.
constexpr absl::Duration kBlindWait = absl::Seconds(10);
// How soon it notices that its caller or the server has gone.
constexpr absl::Duration kWaitSlice = absl::Milliseconds(500);

class WorkerService final : public v1::WorkerService::Service {
 public:
  explicit WorkerService(const Backend& backend)
      : backend_(backend), exchange_(backend.database, backend.retry_limits) {}

  grpc::Status OpenSession(grpc::ServerContext*, const v1::OpenSessionRequest* request,
                           v1::OpenSessionResponse* response) override {
    if (const absl::Status checked = CheckHandshake(*request); !checked.ok()) return Reply(checked);
    LOG(INFO) << "worker " << Quote(request->name()) << " offers "
              << Plural(request->slots_size(), "slot");
    return Reply(backend_.database.Write([&](Transaction& tx) {
      *response->mutable_lease() = ToProto(store::OpenSession(tx, *request, backend_.lease));
      return absl::OkStatus();
    }));
  }

  grpc::Status ClaimRuns(grpc::ServerContext* context, const v1::ClaimRunsRequest* request,
                         v1::ClaimRunsResponse* response) override {
    return Reply(AwaitRuns(*context, *request, *response));
  }

  grpc::Status BeginCommand(grpc::ServerContext*, const v1::BeginCommandRequest* request,
                            v1::BeginCommandResponse* response) override {
    if (const absl::Status checked = CheckBeginning(*request); !checked.ok()) return Reply(checked);
    return Reply(backend_.database.Write([&](Transaction& tx) -> absl::Status {
      ASSIGN_OR_RETURN(*response, store::BeginCommand(tx, *request));
      return absl::OkStatus();
    }));
  }

  grpc::Status RenewLeases(grpc::ServerContext*, const v1::RenewLeasesRequest* request,
                           v1::RenewLeasesResponse* response) override {
    return Reply(backend_.lease_database.Write([&](Transaction& tx) -> absl::Status {
      RETURN_IF_ERROR(CheckRenewal(*request));
      ASSIGN_OR_RETURN(*response, store::RenewLeases(tx, *request));
      return absl::OkStatus();
    }));
  }

  grpc::Status ReportAttempts(grpc::ServerContext*, const v1::ReportAttemptsRequest* request,
                              v1::ReportAttemptsResponse* response) override {
    if (const absl::Status checked = CheckReports(*request); !checked.ok()) return Reply(checked);
    const absl::StatusOr<Exchange::Outcome> outcome = exchange_.Handle(*request);
    if (!outcome.ok()) return Reply(outcome.status());
    const auto& [reported, taken] = *outcome;
    response->mutable_revoked_attempt_ids()->Assign(reported.revoked.begin(),
                                                    reported.revoked.end());
    response->mutable_assignments()->Assign(taken.assignments.begin(), taken.assignments.end());
    backend_.metrics.Count(reported.fates);
    for (const int64_t sweep : reported.sweeps_to_review) {
      const absl::Status reviewed = backend_.database.Write([&](Transaction& tx) {
        store::ReviewSweep(tx, sweep);
        return absl::OkStatus();
      });
      LOG_IF(WARNING, !reviewed.ok()) << "cannot review sweep " << sweep << ": " << reviewed;
    }
    return grpc::Status::OK;
  }

  grpc::Status CloseSession(grpc::ServerContext*, const v1::CloseSessionRequest* request,
                            v1::CloseSessionResponse*) override {
    const auto released =
        backend_.database.Write([&](Transaction& tx) -> absl::StatusOr<std::vector<store::Fate>> {
          RETURN_IF_ERROR(CheckId("worker_id", request->worker_id()));
          return store::CloseSession(tx, request->worker_id());
        });
    if (released.ok()) backend_.metrics.Count(*released);
    return Reply(released.status());
  }

 private:
  absl::Status AwaitRuns(const grpc::ServerContext& context, const v1::ClaimRunsRequest& request,
                         v1::ClaimRunsResponse& response) {
    if (request.request_id().empty()) return absl::InvalidArgumentError("request_id is required");
    RETURN_IF_ERROR(CheckId("request_id", request.request_id()));
    RETURN_IF_ERROR(CheckId("worker_id", request.worker_id()));
    v1::ReportAttemptsRequest claim;
    claim.set_worker_id(request.worker_id());
    claim.set_claim_id(request.request_id());
    *claim.mutable_free_slots() = request.free_slots();
    const auto from_now = [](absl::Duration wait) {
      return Clock::now() + absl::ToChronoNanoseconds(wait);
    };
    const auto deadline =
        from_now(std::clamp(FromProto(request.wait()), absl::ZeroDuration(), kMaxClaimWait));
    while (true) {
      const uint64_t seen = backend_.work_signal.count();
      const store::Stopwatch stopwatch;
      ASSIGN_OR_RETURN(const Exchange::Outcome outcome, exchange_.Handle(claim));
      const store::Taken& taken = outcome.taken;
      backend_.metrics.ObserveClaim(stopwatch.Elapsed());
      response.mutable_assignments()->Assign(taken.assignments.begin(), taken.assignments.end());
      if (!taken.assignments.empty()) return absl::OkStatus();

      const auto next_look = from_now(std::min(kBlindWait, taken.rest));
      for (bool announced = false; !announced && Clock::now() < next_look;) {
        const absl::Duration left = absl::FromChrono(deadline - Clock::now());
        if (left <= absl::ZeroDuration()) return absl::OkStatus();
        announced = backend_.work_signal.AwaitChange(seen, std::min(left, kWaitSlice));
        // An attempt started for a caller that has gone would sit idle for a whole lease.
        if (context.IsCancelled()) return absl::CancelledError();
        if (backend_.stop.stop_requested()) {
          return absl::UnavailableError("the server is shutting down");
        }
      }
    }
  }

  const Backend& backend_;
  Exchange exchange_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeWorkerService(const Backend& backend) {
  return std::make_unique<WorkerService>(backend);
}

}  // namespace fairsweep
