#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"

namespace fairsweep {

// Creates a folder and its parents, unless they are there. An error names the folder and the
// system's reason.
absl::Status CreateFolders(const std::filesystem::path& folder);

// "the disk of FOLDER is full", or nothing if it has room or does not say.
std::string DiskTrouble(const std::filesystem::path& folder);

}  // namespace fairsweep
