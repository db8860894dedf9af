#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/rpc/convert.h"

namespace fairsweep {

struct Address {
  // From HOST:PORT, with an IPv6 host in brackets. gRPC would take anything else for a name to look
  // up, and fail in its own terms.
  static absl::StatusOr<Address> Parse(std::string_view text);

  // By its spelling alone: no name is looked up.
  bool IsLoopback() const;

  std::string host;
  int port = 0;
};

// How to reach the servers of one database. A server off loopback is reached through TLS, unless
// that is turned off.
struct ServerOptions {
  // HOST:PORT, or several with commas between.
  std::string addresses;
  std::string token;
  // PEM certificates to trust in place of the system's. They ask for TLS on loopback too.
  std::filesystem::path tls_ca;
  bool insecure = false;
};

// Channels to one or more servers, and the token that calls carry. Calls go to one server until it
// fails, and then to the next. Thread-safe, and cheap to copy: copies move on together.
class Connection {
 public:
  using Channel = std::shared_ptr<grpc::Channel>;

  // Connects lazily. Errors are InvalidArgument.
  static absl::StatusOr<Connection> Open(const ServerOptions& options);

  // To one server, unencrypted.
  Connection(const std::string& address, std::string token);

  // All the addresses, for messages.
  const std::string& address() const;

  // The current server's.
  Channel channel() const;

  // An authenticated context for one call. `timeout` may be infinite.
  std::unique_ptr<grpc::ClientContext> NewContext(absl::Duration timeout) const;

  // Makes one call of any kind on the current server. After a transient error, later calls go to
  // the next server. A stop cancels the call.
  absl::Status Try(
      absl::Duration timeout, const std::stop_token& stop,
      absl::FunctionRef<absl::Status(const Channel&, grpc::ClientContext&)> call) const;

  // Tries one unary call, as in Call(&v1::SweepService::Stub::GetSweep, request).
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const Request& request, absl::Duration timeout = absl::Minutes(2),
                                const std::stop_token& stop = {}) const {
    Response response;
    absl::Status status = Try(timeout, stop, [&](const Channel& channel, auto& context) {
      Stub stub(channel);
      return FromGrpc((stub.*method)(&context, request, &response));
    });
    if (!status.ok()) return status;
    return response;
  }

 private:
  struct State;

  explicit Connection(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

// Whether the same call may go through later.
bool IsTransient(const absl::Status& status);

}  // namespace fairsweep
