#pragma once

#include <string>
#include <string_view>

namespace fairsweep {

// Why a server was not reached, in a user's terms, from the message of gRPC's error.
std::string WhyUnreachable(std::string_view grpc_message);

}  // namespace fairsweep
