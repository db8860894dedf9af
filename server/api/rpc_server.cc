#include "server/api/rpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/server_builder.h>

#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/rpc/protocol.h"
#include "server/api/rpc_metrics.h"

namespace fairsweep {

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
    meters.push_back(MeasureRpcs(backend.metrics.registry()));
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
