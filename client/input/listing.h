#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"

namespace fairsweep {

// `path` if it is a file, or the files at any depth of that folder, in the order of their paths'
// bytes. Links are followed. A folder does not give the `skipped` files, hidden ones, or what
// Python, macOS and Windows leave there.
// InvalidArgument names what is missing, unreadable, no regular file, or a folder with no files.
absl::StatusOr<std::vector<std::filesystem::path>> ListFiles(
    const std::filesystem::path& path, const std::vector<std::filesystem::path>& skipped = {});

}  // namespace fairsweep
