#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "client/commands/syntax.h"

namespace fairsweep {

// Fills in the parameters' targets, and returns the command that the arguments name. Null if they
// ask for the help or the version, which has then been printed. `common` may stand at any level.
absl::StatusOr<const CommandSyntax*> ParseCommandLine(const CommandSyntax& program,
                                                      std::span<const Parameter> common, int argc,
                                                      const char* const* argv);

}  // namespace fairsweep
