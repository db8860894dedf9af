#pragma once

#include <stop_token>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/base/status_macros.h"
#include "common/rpc/connection.h"
#include "fairsweep/v1/worker_service.grpc.pb.h"

namespace fairsweep {

inline constexpr absl::Duration kCallTimeout = absl::Seconds(30);

// Repeats `call` for as long as its error is transient. It must go through Connection::Try, which
// is what turns to another server, and heed `stop`. After a stop the result is a transient error.
absl::Status Retry(const Connection& connection, const std::stop_token& stop,
                   absl::FunctionRef<absl::Status()> call);

// Retry for a method of WorkerService, all of which are safe to repeat. Each try has `timeout`.
template <typename Request, typename Response>
absl::StatusOr<Response> RetryCall(const Connection& connection,
                                   grpc::Status (v1::WorkerService::Stub::*method)(
                                       grpc::ClientContext*, const Request&, Response*),
                                   const Request& request, absl::Duration timeout,
                                   const std::stop_token& stop) {
  absl::StatusOr<Response> response;
  RETURN_IF_ERROR(Retry(connection, stop, [&] {
    response = connection.Call(method, request, timeout, stop);
    return response.status();
  }));
  return response;
}

// Whether an error of WorkerService is about the session or the token, and not about one request.
bool EndsSession(const absl::Status& error);

}  // namespace fairsweep
