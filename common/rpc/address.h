#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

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

}  // namespace fairsweep
