#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "client/data/sources.h"

namespace fairsweep::data {

// The file with this hash in the user's cache. If it is not there, it is fetched from `url`, over
// HTTP or HTTPS alone, and kept only if it matches.
absl::StatusOr<std::filesystem::path> Download(const std::string& url, const std::string& sha256,
                                               const Notify& notify);

}  // namespace fairsweep::data
