#pragma once

#include <filesystem>
#include <string_view>

#include "absl/status/status.h"

namespace fairsweep {

// Results go to standard output, and all else to standard error.

// Writes all of `text`, unbuffered, so that a full disk is known before the exit status is.
absl::Status WriteTo(int fd, std::string_view text);

// Replaces a regular file whole or not at all. A link, a pipe or a device is written through.
absl::Status WriteOutputFile(const std::filesystem::path& path, std::string_view content);

// As WriteOutputFile, for a report or an export, which is then no input of a folder that holds it.
absl::Status WriteResultFile(const std::filesystem::path& path, std::string_view content);

// InvalidArgument unless a regular file can be put at `path`, where one may be only with `force`.
absl::Status CheckNewFile(const std::filesystem::path& path, bool force);

// InvalidArgument if writing to `path` would replace a file that holds something.
absl::Status CheckNothingIsLost(const std::filesystem::path& path);

// Prints `text` on standard error, escaped, and ends its line.
void Note(std::string_view text);

// Prints an error, if there is one, and returns 0, 2 for InvalidArgument, or else 1.
int ReportOutcome(const absl::Status& status);

}  // namespace fairsweep
