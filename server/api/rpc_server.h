#pragma once

#include <grpcpp/server.h>

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/api/backend.h"

namespace fairsweep {

struct ListenOptions {
  // HOST:PORT, where port 0 picks a free one.
  std::string address;
  std::string token;
  // Allows an address off loopback, where the token then travels unencrypted.
  bool insecure = false;
};

// InvalidArgument unless the server may listen like this.
absl::Status CheckListenOptions(const ListenOptions& options);

// Serves the API, health checks and reflection for as long as it lives.
class RpcServer {
 public:
  // `backend` outlives the server.
  static absl::StatusOr<std::unique_ptr<RpcServer>> Start(const ListenOptions& options,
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
