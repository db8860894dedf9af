#include "client/input/binary_format.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace fairsweep {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view format;
  size_t offset = 0;
};

// No text could have any of these by chance.
constexpr auto kSignatures = std::to_array<Signature>({
    {"\x1F\x8B", "compressed with gzip"},
    {"1AY&SY", "compressed with bzip2", 4},
    {"\xFD\x37zXZ", "compressed with xz"},
    {"\x28\xB5\x2F\xFD", "compressed with Zstandard"},
    {"\x04\x22\x4D\x18", "compressed with LZ4"},
    {"PK\x03\x04", "a spreadsheet or a zip archive"},
    {"7z\xBC\xAF", "a 7z archive"},
    {"\0ustar"sv, "a tar archive", 256},
    {"\xD0\xCF\x11\xE0", "an Excel workbook"},
    {"PAR1\x15", "a Parquet file"},
});

}  // namespace

std::string_view BinaryFormat(std::string_view start) {
  const auto* found = std::ranges::find_if(kSignatures, [&](const Signature& signature) {
    return start.substr(std::min(signature.offset, start.size())).starts_with(signature.bytes);
  });
  return found == kSignatures.end() ? "" : found->format;
}

}  // namespace fairsweep
