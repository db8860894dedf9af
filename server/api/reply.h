#pragma once

#include <grpcpp/support/status.h>

#include <string_view>

#include "absl/status/status.h"

namespace fairsweep {

// The status for a handler to return. An internal error is logged, and its details, which may hold
// SQL, stay on the server.
grpc::Status Reply(const absl::Status& status);

absl::Status CheckHash(std::string_view sha256);

// Checks an id that a caller made up: printable and at most 128 bytes. It may be empty.
absl::Status CheckId(std::string_view field, std::string_view id);

}  // namespace fairsweep
