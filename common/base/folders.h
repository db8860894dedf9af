#pragma once

#include <filesystem>

#include "absl/status/status.h"

namespace fairsweep {

// Creates a folder and its parents, unless they are there. An error names the folder and the
// system's reason.
absl::Status CreateFolders(const std::filesystem::path& folder);

}  // namespace fairsweep
