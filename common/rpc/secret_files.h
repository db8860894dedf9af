#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace fairsweep {

// The bearer token in `token_file`, or in FAIRSWEEP_TOKEN if that path is empty. Space, line ends
// and a byte-order mark around it are dropped. Errors are InvalidArgument and never show a token.
absl::StatusOr<std::string> LoadToken(const std::filesystem::path& token_file);

// A PEM file that holds a "CERTIFICATE" or a "PRIVATE KEY". Errors are InvalidArgument.
absl::StatusOr<std::string> ReadPemFile(const std::filesystem::path& path, std::string_view kind);

}  // namespace fairsweep
