#pragma once

#include <grpcpp/support/status.h>

#include "absl/status/status.h"

namespace fairsweep {

// Abseil and gRPC share their status codes.
absl::Status FromGrpc(const grpc::Status& status);
grpc::Status ToGrpc(const absl::Status& status);

}  // namespace fairsweep
