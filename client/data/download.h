#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/data/sources.h"
#include "client/input/encoding.h"

namespace fairsweep::data {

// The place of a file in fairsweep's part of the user's cache. Nothing is created.
absl::StatusOr<std::filesystem::path> CachePath(std::string_view folder, std::string_view name);

// Writes a file there, read-only and whole or not at all.
absl::Status WriteToCache(const std::filesystem::path& file, const ByteSource& content);

// The file with this hash in the user's cache. If it is not there, it is fetched from `url`, over
// HTTP or HTTPS alone, and kept only if it matches.
absl::StatusOr<std::filesystem::path> Download(const std::string& url, const std::string& sha256,
                                               const Notify& notify);

}  // namespace fairsweep::data
