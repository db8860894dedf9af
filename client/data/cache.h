#pragma once

#include <filesystem>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/input/encoding.h"

namespace fairsweep::data {

// The place of a file in fairsweep's part of the user's cache. Nothing is created.
absl::StatusOr<std::filesystem::path> CachePath(std::string_view folder, std::string_view name);

// Writes a file there, read-only and whole or not at all.
absl::Status WriteToCache(const std::filesystem::path& file, const ByteSource& content);

}  // namespace fairsweep::data
