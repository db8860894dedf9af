#include "server/api/rpc_server.h"

#include <arpa/inet.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/server_builder.h>

#include <chrono>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "server/api/gate.h"

namespace fairsweep {
namespace {

std::string HostOf(const std::string& address) { return address.substr(0, address.rfind(':')); }

bool IsLoopback(const std::string& host) {
  in_addr address{};
  return host == "localhost" || host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 && host.starts_with("127."));
}

}  // namespace

absl::Status CheckListenOptions(const ListenOptions& options) {
  constexpr size_t kShortestToken = 16;
  const std::string host = HostOf(options.address);
  int port = 0;
  if (host.empty() || host == options.address ||
      !absl::SimpleAtoi(options.address.substr(host.size() + 1), &port) || port < 0 ||
      port > 65535) {
    return absl::InvalidArgumentError(absl::StrCat(Quote(options.address), " is not HOST:PORT"));
  }
  if (!IsLoopback(host) && !options.insecure) {
    return absl::InvalidArgumentError(absl::StrCat(
        options.address, " is not a loopback address, and tokens would cross the network",
        " unencrypted; pass --insecure if you trust that network"));
  }
  if (options.token.size() < kShortestToken) {
    return absl::InvalidArgumentError(
        absl::StrCat("the token must have at least ", kShortestToken, " characters"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(const ListenOptions& options,
                                                            const Backend& backend) {
  RETURN_IF_ERROR(CheckListenOptions(options));
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  // By default a second server would bind the same port without a word, and take half the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Allow the clients' pings, and send our own, so that a stream whose peer vanished ends.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.SetMaxReceiveMessageSize(32 << 20);
  int port = 0;
  builder.AddListeningPort(options.address, GatedCredentials(options.token), &port);

  std::unique_ptr<RpcServer> server(new RpcServer);
  for (const auto make : {MakeSweepService, MakeBlobService, MakeWorkerService}) {
    builder.RegisterService(server->services_.emplace_back(make(backend)).get());
  }
  server->server_ = builder.BuildAndStart();
  if (server->server_ == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", options.address, "; is the port in use?"));
  }
  server->address_ = absl::StrCat(HostOf(options.address), ":", port);
  return server;
}

RpcServer::~RpcServer() {
  if (server_ != nullptr)
    server_->Shutdown(std::chrono::system_clock::now() + std::chrono::seconds(2));
}

}  // namespace fairsweep
