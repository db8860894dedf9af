#pragma once

#include <string>

#include "fairsweep/v1/cli.pb.h"

namespace fairsweep {

// Whether the local stack or a named server is there, and where its parts are.
std::string RenderStackStatus(const v1::StackStatus& status);

}  // namespace fairsweep
