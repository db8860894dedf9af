#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace fairsweep::importer {

// Stops reading at the limit, since the file may be a pipe. Errors are InvalidArgument.
absl::StatusOr<std::string> ReadLimitedFile(const std::filesystem::path& path, int max_mebibytes);

}  // namespace fairsweep::importer
