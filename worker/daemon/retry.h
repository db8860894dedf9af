#pragma once

#include <grpcpp/client_context.h>

#include <stop_token>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/base/status_macros.h"
#include "common/rpc/connection.h"
#include "fairsweep/v1/worker_service.grpc.pb.h"

namespace fairsweep {

// Makes `call` with a fresh context, again and again for as long as its error is transient. Each
// try has `timeout`. A stop cancels the try in flight, and the result is then a transient error.
absl::Status RetryCall(const Connection& connection, absl::Duration timeout,
                       const std::stop_token& stop,
                       absl::FunctionRef<absl::Status(grpc::ClientContext&)> call);

// RetryCall for a method of WorkerService, all of which are safe to repeat.
template <typename Request, typename Response>
absl::StatusOr<Response> RetryCall(const Connection& connection,
                                   grpc::Status (v1::WorkerService::Stub::*method)(
                                       grpc::ClientContext*, const Request&, Response*),
                                   const Request& request, absl::Duration timeout,
                                   const std::stop_token& stop) {
  v1::WorkerService::Stub stub(connection.channel());
  Response response;
  RETURN_IF_ERROR(RetryCall(connection, timeout, stop, [&](grpc::ClientContext& context) {
    return FromGrpc((stub.*method)(&context, request, &response));
  }));
  return response;
}

}  // namespace fairsweep
