#pragma once

#include <grpcpp/server.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "server/access/credentials.h"
#include "server/api/backend.h"

namespace fairsweep {

struct ListenOptions {
  // HOST:PORT, where port 0 picks a free one.
  std::string address;
  // PEM files: the certificate with its chain, and its key. Both or neither.
  std::filesystem::path tls_certificate;
  std::filesystem::path tls_key;
  // Allows an address off loopback without TLS, where tokens then travel unencrypted.
  bool insecure = false;
  // HOST:PORT for health checks alone, without TLS, which Kubernetes' probes cannot speak.
  std::string health_address;
  // A Unix socket to serve on too.
  std::string socket;
};

// Checked ListenOptions.
struct Listener {
  // InvalidArgument unless the server may listen like this.
  static absl::StatusOr<Listener> From(const ListenOptions& options);

  Address address;
  std::optional<TlsIdentity> tls;
  // Both empty for none.
  std::string health_address;
  std::string socket;
};

// Serves the API, health checks and reflection for as long as it lives.
class RpcServer {
 public:
  // `backend` outlives the server.
  static absl::StatusOr<std::unique_ptr<RpcServer>> Start(const Listener& listener,
                                                          const Backend& backend);

  // Gives calls in progress a moment to finish.
  ~RpcServer();

  // With the port that was picked.
  const std::string& address() const { return address_; }

 private:
  RpcServer() = default;

  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace fairsweep
