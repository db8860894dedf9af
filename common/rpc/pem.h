#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace fairsweep {

// A PEM file that holds a "CERTIFICATE" or a "PRIVATE KEY". Errors are InvalidArgument.
absl::StatusOr<std::string> ReadPemFile(const std::filesystem::path& path, std::string_view kind);

}  // namespace fairsweep
