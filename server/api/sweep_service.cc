#include "fairsweep/v1/sweep_service.grpc.pb.h"
#include "server/api/backend.h"
#include "server/api/sweep_calls.h"

namespace fairsweep {
namespace {

class SweepService final : public v1::SweepService::Service {
 public:
  explicit SweepService(const Backend& backend) : backend_(backend) {}

// Overrides the unary RPC `Name` with api::Name.
#define FAIRSWEEP_RPC(Name)                                                 \
  grpc::Status Name(grpc::ServerContext*, const v1::Name##Request* request, \
                    v1::Name##Response* response) override {                \
    return Reply(Handle(api::Name, *request, *response));                   \
  }

  FAIRSWEEP_RPC(PlanSweep)
  FAIRSWEEP_RPC(GetSweep)
  FAIRSWEEP_RPC(ListSweeps)
  FAIRSWEEP_RPC(ExtendSweep)
  FAIRSWEEP_RPC(PauseSweep)
  FAIRSWEEP_RPC(ResumeSweep)
  FAIRSWEEP_RPC(CancelSweep)
  FAIRSWEEP_RPC(RerunRuns)
  FAIRSWEEP_RPC(ImportResults)
  FAIRSWEEP_RPC(GetReport)
  FAIRSWEEP_RPC(ListCurves)
  FAIRSWEEP_RPC(ListRuns)
  FAIRSWEEP_RPC(GetRun)
  FAIRSWEEP_RPC(ListMetrics)
  FAIRSWEEP_RPC(SampleMetrics)
  FAIRSWEEP_RPC(ListLogs)
  FAIRSWEEP_RPC(ListWorkers)

#undef FAIRSWEEP_RPC

  grpc::Status CreateSweep(grpc::ServerContext*, const v1::CreateSweepRequest* request,
                           v1::CreateSweepResponse* response) override {
    const absl::Status created = Handle(api::CreateSweep, *request, *response);
    if (created.ok()) {
      response->set_dashboard_url(backend_.grafana.SweepUrl(response->sweep().id()));
    }
    return Reply(created);
  }

  grpc::Status ListStandings(grpc::ServerContext* context, const v1::ListStandingsRequest* request,
                             v1::ListStandingsResponse* response) override {
    const absl::Status listed = Handle(api::ListStandings, *request, *response);
    response->set_may_change(
        backend_.gate.Allows(*context, "/fairsweep.v1.SweepService/RerunRuns"));
    for (v1::Standing& standing : *response->mutable_standings()) {
      standing.set_dashboard_url(backend_.grafana.SweepUrl(standing.sweep().id()));
    }
    return Reply(listed);
  }

  grpc::Status DeleteSweep(grpc::ServerContext* context, const v1::DeleteSweepRequest* request,
                           v1::DeleteSweepResponse* response) override {
    const api::Caller caller = {Gate::TokenHashOf(*context), context->peer()};
    return Reply(api::DeleteSweep(backend_.database, backend_.home, caller, *request, *response));
  }

  grpc::Status WatchSweep(grpc::ServerContext* context, const v1::WatchSweepRequest* request,
                          grpc::ServerWriter<v1::WatchSweepResponse>* stream) override {
    return Reply(api::WatchSweep(
        backend_.database, *request, [&](const auto& progress) { stream->Write(progress); },
        [&] { return context->IsCancelled() || !backend_.gate.StillAdmits(*context); },
        backend_.stop));
  }

 private:
  // A handler that manages its own transactions.
  template <typename Request, typename Response>
  absl::Status Handle(absl::Status (*handler)(store::Database&, const Request&, Response&),
                      const Request& request, Response& response) const {
    return handler(backend_.database, request, response);
  }

  // A handler that only needs a snapshot.
  template <typename Request, typename Response>
  absl::Status Handle(absl::Status (*handler)(store::Transaction&, const Request&, Response&),
                      const Request& request, Response& response) const {
    return backend_.database.Read([&](store::Transaction& tx) {
      response.Clear();  // This may be a second try.
      return handler(tx, request, response);
    });
  }

  const Backend& backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeSweepService(const Backend& backend) {
  return std::make_unique<SweepService>(backend);
}

}  // namespace fairsweep
