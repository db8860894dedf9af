#pragma once

#include "absl/status/status.h"

namespace fairsweep {

// Parses the arguments of `fairsweep` and runs the command that they name.
absl::Status RunCommandLine(int argc, const char* const* argv);

}  // namespace fairsweep
