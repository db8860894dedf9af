#include "common/rpc/connection.h"

#include <arpa/inet.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <atomic>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/secret_files.h"

namespace fairsweep {
namespace {

Connection::Channel MakeChannel(const std::string& address,
                                const std::shared_ptr<grpc::ChannelCredentials>& credentials) {
  grpc::ChannelArguments arguments;
  // The plan or report of a large sweep is one message.
  arguments.SetMaxReceiveMessageSize(256 << 20);
  // By default the pause between reconnections grows to two minutes, which outlasts a lease.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2000);
  // These give up on a frozen or vanished server well within a lease, whether it went before the
  // connection was made or during a call. The server allows pings at this rate.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 5000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
  arguments.SetInt("grpc.http2.ping_timeout_ms", 10'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // gRPC would send even loopback calls, token and all, through $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // Each Connection is a peer of its own, as if it were in another process.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel(address, credentials, arguments);
}

}  // namespace

absl::StatusOr<Address> Address::Parse(std::string_view text) {
  const size_t colon = text.rfind(':');
  Address address{.host = std::string(text.substr(0, colon))};
  if (colon == std::string_view::npos || colon == 0 || absl::StrContains(text, '/') ||
      !absl::SimpleAtoi(text.substr(colon + 1), &address.port) || address.port < 0 ||
      address.port > 65535) {
    return absl::InvalidArgumentError(absl::StrCat("an address is HOST:PORT, not ", Quote(text)));
  }
  return address;
}

bool Address::IsLoopback() const {
  in_addr numeric{};
  return host == "localhost" || host == "[::1]" ||
         (host.starts_with("127.") && inet_pton(AF_INET, host.c_str(), &numeric) == 1);
}

struct Connection::State {
  std::string addresses;
  std::string token;
  std::vector<Channel> channels;
  // Only ever rises, so that of the threads that saw one server fail, only the first moves on.
  std::atomic<size_t> turn = 0;
};

absl::StatusOr<Connection> Connection::Open(const ServerOptions& options) {
  grpc::SslCredentialsOptions tls;
  if (!options.tls_ca.empty()) {
    if (options.insecure) return absl::InvalidArgumentError("--insecure rules out a TLS authority");
    ASSIGN_OR_RETURN(tls.pem_root_certs, ReadPemFile(options.tls_ca, "CERTIFICATE"));
  }
  auto state = std::make_shared<State>(options.addresses, options.token);
  for (const std::string_view part : absl::StrSplit(options.addresses, ',')) {
    const std::string text(absl::StripAsciiWhitespace(part));
    if (text.starts_with("unix:/")) {  // The local stack's, whose path has no comma.
      state->channels.push_back(MakeChannel(text, grpc::InsecureChannelCredentials()));
      continue;
    }
    ASSIGN_OR_RETURN(const Address address, Address::Parse(text));
    if (address.port == 0) return absl::InvalidArgumentError("a server's port cannot be 0");
    const bool plain = options.insecure || (address.IsLoopback() && options.tls_ca.empty());
    state->channels.push_back(
        MakeChannel(text, plain ? grpc::InsecureChannelCredentials() : grpc::SslCredentials(tls)));
  }
  return Connection(std::move(state));
}

Connection::Connection(const std::string& address, std::string token)
    : state_(std::make_shared<State>(address, std::move(token))) {
  state_->channels.push_back(MakeChannel(address, grpc::InsecureChannelCredentials()));
}

const std::string& Connection::address() const { return state_->addresses; }

Connection::Channel Connection::channel() const {
  return state_->channels[state_->turn % state_->channels.size()];
}

std::unique_ptr<grpc::ClientContext> Connection::NewContext(absl::Duration timeout) const {
  auto context = std::make_unique<grpc::ClientContext>();
  context->AddMetadata("authorization", absl::StrCat("Bearer ", state_->token));
  if (timeout != absl::InfiniteDuration()) {
    // gRPC's monotonic clock, so that setting the time of day ends no call.
    context->set_deadline(
        gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC),
                     gpr_time_from_nanos(absl::ToInt64Nanoseconds(timeout), GPR_TIMESPAN)));
  }
  return context;
}

absl::Status Connection::Try(
    absl::Duration timeout, const std::stop_token& stop,
    absl::FunctionRef<absl::Status(const Channel&, grpc::ClientContext&)> call) const {
  size_t turn = state_->turn;
  const auto context = NewContext(timeout);
  const std::stop_callback canceller(stop, [&] { context->TryCancel(); });
  absl::Status status = call(state_->channels[turn % state_->channels.size()], *context);
  if (IsTransient(status) && !stop.stop_requested()) {
    state_->turn.compare_exchange_strong(turn, turn + 1);
  }
  return status;
}

bool IsTransient(const absl::Status& status) {
  // A server that shuts down cancels the calls that it has not finished.
  return absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status) ||
         absl::IsCancelled(status);
}

}  // namespace fairsweep
