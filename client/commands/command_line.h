#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "client/commands/syntax.h"

namespace fairsweep {

// Parses the arguments of `fairsweep` and runs the command that they name.
absl::Status RunCommandLine(int argc, const char* const* argv);

// The first argument with which the scripts of shells.cc ask what fits at the cursor.
inline constexpr std::string_view kCompletionRequest = "__complete";

// The answer. `words` follow the program's name, and end with the one at the cursor, which may be
// empty. Its first line is "files" or "folders", for the shell to list, or else "words". Then each
// further line is a word that fits, and perhaps a tab and what it means.
std::string Complete(const CommandSyntax& program, std::span<const Parameter> common,
                     std::span<const std::string> words);

}  // namespace fairsweep
