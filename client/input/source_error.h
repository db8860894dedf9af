#pragma once

#include <filesystem>
#include <string_view>

#include "absl/status/status.h"

namespace fairsweep {

// Errors in a user's file read "FILE:LINE: cause", which editors can jump to. Code that reads
// content knows the line, and the code that opened the file adds the rest.

// InvalidArgument, as "LINE: cause". Lines count from 1.
absl::Status ErrorAt(int line, std::string_view cause);

// Completes an error of ErrorAt.
absl::Status InFile(const std::filesystem::path& file, const absl::Status& error);

// Whether `status` came from InFile, and so should start its line of output.
bool StartsWithLocation(const absl::Status& status);

}  // namespace fairsweep
