#include "server/api/rpc_server.h"

#include <google/protobuf/descriptor.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/support/server_interceptor.h>
#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <chrono>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/blob_service.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "fairsweep/v1/token_service.pb.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/database.h"
#include "server/upkeep/server_metrics.h"

namespace fairsweep {
namespace {

namespace hooks = grpc::experimental;

struct MethodSeries {
  std::string name;
  prometheus::Family<prometheus::Counter>* calls;
  prometheus::Counter* successes;
  // Null for a stream, which lasts as long as its caller likes.
  prometheus::Histogram* duration;
};

class CallMeter final : public hooks::Interceptor {
 public:
  explicit CallMeter(const MethodSeries& series) : series_(series) {}

  void Intercept(hooks::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(hooks::InterceptionHookPoints::PRE_SEND_STATUS)) {
      CounterOf(batch->GetSendStatus()).Increment();
      if (series_.duration != nullptr) {
        series_.duration->Observe(absl::ToDoubleSeconds(stopwatch_.Elapsed()));
      }
    }
    batch->Proceed();
  }

 private:
  prometheus::Counter& CounterOf(const grpc::Status& status) const {
    if (status.ok()) return *series_.successes;
    const auto code = static_cast<absl::StatusCode>(status.error_code());
    return series_.calls->Add({{"method", series_.name}, {"code", absl::StatusCodeToString(code)}});
  }

  const MethodSeries& series_;
  store::Stopwatch stopwatch_;
};

// Counts the calls of fairsweep's own methods that pass the gate, and times the unary ones. No
// label is a caller's to choose. `registry` outlives it.
class CallMeters final : public hooks::ServerInterceptorFactoryInterface {
 public:
  explicit CallMeters(prometheus::Registry& registry)
      : calls_(prometheus::BuildCounter()
                   .Name("fairsweep_server_rpcs_total")
                   .Help("Calls that this server answered, by method and status code.")
                   .Register(registry)),
        durations_(
            prometheus::BuildHistogram()
                .Name("fairsweep_server_rpc_duration_seconds")
                .Help("Time to answer a unary call. That of ClaimRuns includes waiting for work.")
                .Register(registry)) {
    for (const auto* message :
         {v1::GetSweepRequest::descriptor(), v1::GetBlobRequest::descriptor(),
          v1::ListTokensRequest::descriptor(), v1::ClaimRunsRequest::descriptor()}) {
      AddMethods(*message->file()->service(0));
    }
  }

  hooks::Interceptor* CreateServerInterceptor(hooks::ServerRpcInfo* call) override {
    if (call->method() == nullptr) return nullptr;
    const auto found = methods_.find(std::string_view(call->method()));
    return found == methods_.end() ? nullptr : new CallMeter(found->second);
  }

 private:
  void AddMethods(const google::protobuf::ServiceDescriptor& service) {
    for (int i = 0; i < service.method_count(); ++i) {
      const google::protobuf::MethodDescriptor& method = *service.method(i);
      const std::string name(method.name());
      const bool is_stream = method.client_streaming() || method.server_streaming();
      methods_[absl::StrCat("/", service.full_name(), "/", name)] = {
          .name = name,
          .calls = &calls_,
          .successes = &calls_.Add({{"method", name}, {"code", "OK"}}),
          .duration = is_stream ? nullptr : &durations_.Add({{"method", name}}, LatencyBuckets())};
    }
  }

  prometheus::Family<prometheus::Counter>& calls_;
  prometheus::Family<prometheus::Histogram>& durations_;
  absl::flat_hash_map<std::string, MethodSeries> methods_;  // By path.
};

}  // namespace

absl::StatusOr<Listener> Listener::From(const ListenOptions& options) {
  Listener listener;
  ASSIGN_OR_RETURN(listener.address, Address::Parse(options.address));
  listener.health_address = options.health_address;
  listener.socket = options.socket;
  if (!options.health_address.empty()) {
    RETURN_IF_ERROR(Address::Parse(options.health_address).status());
  }
  if (options.tls_certificate.empty() != options.tls_key.empty()) {
    return absl::InvalidArgumentError("--tls-cert and --tls-key go together");
  }
  if (!options.tls_key.empty()) {
    ASSIGN_OR_RETURN(listener.tls, TlsIdentity::Load(options.tls_certificate, options.tls_key));
  } else if (!listener.address.IsLoopback() && !options.insecure) {
    return absl::InvalidArgumentError(absl::StrCat(
        options.address, " is not a loopback address; pass --tls-cert and --tls-key, or --insecure",
        " to let tokens cross the network unencrypted"));
  }
  return listener;
}

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(const Listener& listener,
                                                            const Backend& backend) {
  const std::string address = absl::StrCat(listener.address.host, ":", listener.address.port);
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  // By default a second server would bind the same port without a word, and take half the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Allow the clients' pings, and send our own, so that a stream whose peer vanished ends.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 2'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
  if (backend.metrics.is_served()) {
    std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> meters;
    meters.push_back(std::make_unique<CallMeters>(backend.metrics.registry()));
    builder.experimental().SetInterceptorCreators(std::move(meters));
  }
  int port = 0;
  builder.AddListeningPort(address, GatedCredentials(backend.gate, listener.tls), &port);
  if (!listener.socket.empty()) {
    builder.AddListeningPort("unix:" + listener.socket,
                             GatedCredentials(backend.gate, std::nullopt));
  }
  std::string addresses = address;
  if (!listener.health_address.empty()) {
    builder.AddListeningPort(listener.health_address, HealthOnlyCredentials());
    absl::StrAppend(&addresses, " and ", listener.health_address);
  }

  std::unique_ptr<RpcServer> server(new RpcServer);
  for (const auto make : {MakeSweepService, MakeBlobService, MakeTokenService, MakeWorkerService}) {
    builder.RegisterService(server->services_.emplace_back(make(backend)).get());
  }
  server->server_ = builder.BuildAndStart();
  if (server->server_ == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", addresses, "; is the port in use?"));
  }
  server->address_ = absl::StrCat(listener.address.host, ":", port);
  return server;
}

RpcServer::~RpcServer() {
  if (server_ != nullptr) {
    server_->Shutdown(std::chrono::system_clock::now() + std::chrono::seconds(2));
  }
}

}  // namespace fairsweep
