#include "client/data/token_file.h"

#include <array>
#include <bit>
#include <cstring>

#include "common/architectures/tokens.h"

namespace fairsweep::data {
namespace {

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
