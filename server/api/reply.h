#pragma once

#include <grpcpp/support/status.h>

#include "absl/status/status.h"

namespace fairsweep {

// The status for a handler to return. An internal error is logged, and its details, which may hold
// SQL, stay on the server.
grpc::Status Reply(const absl::Status& status);

}  // namespace fairsweep
