#include "client/tokenizers/vocabulary_text.h"

#include <algorithm>
#include <cstdint>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/input/text_file.h"
#include "common/base/status_macros.h"

namespace fairsweep::tokenizers {

absl::StatusOr<std::string> ReadVocabularyText(const std::filesystem::path& path) {
  constexpr uintmax_t kMaxBytes = uintmax_t{256} << 20;
  std::error_code error;  // Reading reports it.
  if (file_size(path, error) > kMaxBytes && !error) {
    return BadFile(path, "is too large to be a tokenizer's file");
  }
  std::string text;
  RETURN_IF_ERROR(ReadUtf8File(path, [&](std::string_view piece) {
    text.append(piece);
    return absl::OkStatus();
  }));
  std::ranges::replace(text, '\r', '\n');
  absl::StripTrailingAsciiWhitespace(&text);
  if (text.empty()) return BadFile(path, "is empty");
  return text;
}

absl::Status BadFile(const std::filesystem::path& path, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(path.string(), " ", cause));
}

}  // namespace fairsweep::tokenizers
