#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "client/tokenizers/tokenizer.h"

namespace fairsweep::tokenizers {

// Errors here are InvalidArgument, and name the file.

// A folder's vocabulary and merges, under any of their usual names, or else its tokenizer.json.
// `place` may also be one of those files.
absl::StatusOr<std::vector<std::filesystem::path>> FindGpt2Files(
    const std::filesystem::path& place);

// From what FindGpt2Files found.
absl::StatusOr<std::unique_ptr<Tokenizer>> LoadGpt2(
    const std::vector<std::filesystem::path>& files);

}  // namespace fairsweep::tokenizers
