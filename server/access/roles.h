#pragma once

#include <string_view>

#include "fairsweep/v1/token_service.pb.h"

namespace fairsweep {

// A method is named by its path, as in "/fairsweep.v1.SweepService/GetSweep".

// Whether anyone may call it, with no token.
bool IsOpen(std::string_view method);

// A method that is not listed here is allowed to no role, so a new RPC starts out closed.
bool RoleAllows(v1::Role role, std::string_view method);

}  // namespace fairsweep
