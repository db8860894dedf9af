#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/rpc/convert.h"

namespace fairsweep {

// A channel to a server, and the token that its calls carry. Thread-safe, and cheap to copy.
class Connection {
 public:
  // Connects lazily. `address` is HOST:PORT.
  Connection(std::string address, std::string token);

  const std::string& address() const { return address_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

  // An authenticated context for one call. `timeout` may be infinite.
  std::unique_ptr<grpc::ClientContext> NewContext(absl::Duration timeout) const;

  // Makes one unary call, as in Call(&v1::SweepService::Stub::GetSweep, request).
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const Request& request,
                                absl::Duration timeout = absl::Minutes(2)) const {
    Stub stub(channel_);
    Response response;
    const grpc::Status status = (stub.*method)(NewContext(timeout).get(), request, &response);
    if (!status.ok()) return FromGrpc(status);
    return response;
  }

 private:
  std::string address_;
  std::string token_;
  std::shared_ptr<grpc::Channel> channel_;
};

// Whether the same call may go through later.
bool IsTransient(const absl::Status& status);

}  // namespace fairsweep
