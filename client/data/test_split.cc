#include "client/data/test_split.h"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <map>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/input/utf8.h"
#include "common/base/text.h"

namespace fairsweep::data {
namespace {

bool HaveSameBytes(const std::filesystem::path& first, const std::filesystem::path& second) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream one(first, std::ios::binary);
  std::ifstream other(second, std::ios::binary);
  return one && other && std::equal(Bytes(one), Bytes(), Bytes(other), Bytes());
}

}  // namespace

absl::Status CheckTestIsApart(const Sources& sources) {
  std::error_code ignored;  // Reading reports it.
  std::map<uintmax_t, Files> tests_by_size;
  for (const std::filesystem::path& file : sources.test) {
    if (const uintmax_t size = file_size(file, ignored); size > 0) {
      tests_by_size[size].push_back(file);
    }
  }
  if (tests_by_size.empty()) return absl::OkStatus();
  for (const auto& [key, files] :
       {std::pair{"train", &sources.train}, std::pair{"valid", &sources.valid}}) {
    for (const std::filesystem::path& file : *files) {
      for (const std::filesystem::path& test : tests_by_size[file_size(file, ignored)]) {
        if (!HaveSameBytes(test, file)) continue;
        return absl::InvalidArgumentError(absl::StrCat(
            test.string(), " is also in '", key, "'", test == file ? "" : ", as " + file.string(),
            ", so it would test nothing new; give other data, or none"));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status CheckCharacters(std::string_view text, std::string_view alphabet) {
  while (!text.empty()) {
    std::string_view character = text;
    const char32_t code = TakeCharacter(text);
    character.remove_suffix(text.size());
    if (absl::StrContains(alphabet, character)) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "the character %s (U+%04X) is in neither 'train' nor 'valid', so 'chars' has no token for "
        "it; take it out, or write `tokenizer: bytes`",
        Quote(character), static_cast<uint32_t>(code)));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep::data
