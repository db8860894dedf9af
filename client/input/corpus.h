#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace fairsweep {

// A text file as byte tokens, decoded as DecodeText says. Errors are InvalidArgument and name the
// file: missing, unreadable, empty, a folder, or too large to store.
absl::StatusOr<std::string> ReadCorpus(const std::filesystem::path& path);

// How many tokens from the end of a corpus serve for validation when no other text is given.
constexpr size_t HeldOutTokens(size_t corpus_tokens) { return corpus_tokens / 20; }

}  // namespace fairsweep
