#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace fairsweep::tokenizers {

// One of a tokenizer's files as valid UTF-8, with LF line ends and no white space at its end.
// Errors are InvalidArgument, and name the file.
absl::StatusOr<std::string> ReadVocabularyText(const std::filesystem::path& path);

// InvalidArgument, as "PATH cause".
absl::Status BadFile(const std::filesystem::path& path, std::string_view cause);

}  // namespace fairsweep::tokenizers
