#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace fairsweep::importer {

// A file is refused by its size, and a pipe once it passes the limit. Errors are InvalidArgument.
absl::StatusOr<std::string> ReadLimitedFile(const std::filesystem::path& path, int max_mebibytes);

}  // namespace fairsweep::importer
