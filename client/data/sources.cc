#include "client/data/sources.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/tokenizers/gpt2.h"
#include "client/tokenizers/wordpiece.h"
#include "common/architectures/conventions.h"
#include "common/base/text.h"
#include "common/base/utf8.h"
#include "common/planning/values.h"

namespace fairsweep::data {
namespace {

bool HaveSameBytes(const std::filesystem::path& first, const std::filesystem::path& second) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream one(first, std::ios::binary);
  std::ifstream other(second, std::ios::binary);
  return one && other && std::equal(Bytes(one), Bytes(), Bytes(other), Bytes());
}

static_assert(std::endian::native == std::endian::little);

template <typename Stored>
void AppendAs(std::span<const uint32_t> numbers, std::string& file) {
  const size_t start = file.size();
  file.resize(start + numbers.size() * sizeof(Stored));
  char* out = &file[start];
  for (const uint32_t number : numbers) {
    const auto stored = static_cast<Stored>(number);
    std::memcpy(out, &stored, sizeof stored);
    out += sizeof stored;
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<tokenizers::Tokenizer>> LoadTokenizer(const TokenizerChoice& choice,
                                                                     std::string_view alphabet) {
  const SpecPath path{"data", "tokenizer"};
  if (choice.name == "wordpiece") return Located(path, tokenizers::LoadWordPiece(choice.files[0]));
  if (choice.name == "gpt2") return Located(path, tokenizers::LoadGpt2(choice.files));
  if (choice.name == "chars") return std::make_unique<tokenizers::Chars>(alphabet);
  return std::make_unique<tokenizers::Bytes>();
}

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

void AppendTokens(std::span<const tokenizers::Token> tokens, int64_t vocabulary,
                  std::string& file) {
  switch (TokenBytes(vocabulary)) {
    case 1:
      AppendAs<uint8_t>(tokens, file);
      break;
    case 2:
      AppendAs<uint16_t>(tokens, file);
      break;
    default:
      AppendAs<uint32_t>(tokens, file);
  }
}

void AppendExample(uint32_t label, std::span<const tokenizers::Token> tokens, int64_t vocabulary,
                   std::string& file) {
  AppendAs<uint32_t>(std::array{label, static_cast<uint32_t>(tokens.size())}, file);
  AppendTokens(tokens, vocabulary, file);
}

v1::TokenFile DescribeTokenFile(const v1::Blob& blob, int64_t vocabulary, int64_t examples) {
  v1::TokenFile file;
  file.set_sha256(blob.sha256());
  file.set_size_bytes(blob.size_bytes());
  file.set_shared(blob.shared());
  file.set_example_count(examples);
  file.set_token_count((blob.size_bytes() - examples * kExampleHeaderBytes) /
                       TokenBytes(vocabulary));
  return file;
}

}  // namespace fairsweep::data
