#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/files.h"

namespace fairsweep {

// These pass a file to `sink` in pieces, decoded as DecodeText says, in bounded memory. Errors are
// the sink's, or else InvalidArgument and name the file.

absl::Status ReadTextFile(const std::filesystem::path& path, const ByteSink& sink);

// Each piece is valid UTF-8 with no NUL. Anything else is refused, with its line and column.
absl::Status ReadUtf8File(const std::filesystem::path& path, const ByteSink& sink);

// A file is refused by its size, and a pipe once it passes the limit. Errors are InvalidArgument.
absl::StatusOr<std::string> ReadLimitedFile(const std::filesystem::path& path, int max_mebibytes);

}  // namespace fairsweep
