#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "client/tokenizers/tokenizer.h"

namespace fairsweep::tokenizers {

// From a file with one piece a line, as BERT's vocab.txt. Errors are InvalidArgument, and name it.
absl::StatusOr<std::unique_ptr<Tokenizer>> LoadWordPiece(const std::filesystem::path& file);

}  // namespace fairsweep::tokenizers
