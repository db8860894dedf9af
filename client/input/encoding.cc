#include "client/input/encoding.h"

#include <utf8proc.h>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/strings/match.h"

namespace fairsweep {
namespace {

struct WideEncoding {
  std::string_view mark;  // As long as one code unit.
  bool big_endian;
};

constexpr WideEncoding kUtf16Le{{"\xFF\xFE", 2}, false};
constexpr WideEncoding kUtf16Be{{"\xFE\xFF", 2}, true};
constexpr WideEncoding kUtf32Le{{"\xFF\xFE\0\0", 4}, false};
constexpr WideEncoding kUtf32Be{{"\0\0\xFE\xFF", 4}, true};
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

// How much of a file is looked at to guess its encoding.
constexpr size_t kSampleBytes = size_t{64} << 10;

void AppendUtf8(char32_t code, std::string& text) {
  std::array<uint8_t, 4> buffer{};
  const auto length = utf8proc_encode_char(static_cast<int32_t>(code), buffer.data());
  text.append(buffer.begin(), buffer.begin() + length);
}

// `bytes` holds at least one unit.
char32_t TakeUnit(std::string_view& bytes, const WideEncoding& encoding) {
  const size_t size = encoding.mark.size();
  char32_t unit = 0;
  for (size_t i = 0; i < size; ++i) {
    unit = (unit << 8U) | static_cast<uint8_t>(bytes[encoding.big_endian ? i : size - 1 - i]);
  }
  bytes.remove_prefix(size);
  return unit;
}

// Nothing unless all of `bytes` is well-formed and free of NUL.
std::optional<std::string> Transcode(std::string_view bytes, const WideEncoding& encoding) {
  if (bytes.size() % encoding.mark.size() != 0) return std::nullopt;
  std::string text;
  while (!bytes.empty()) {
    char32_t code = TakeUnit(bytes, encoding);
    if (code >= 0xD800 && code < 0xDC00 && !bytes.empty()) {
      const char32_t low = TakeUnit(bytes, encoding);
      if (low < 0xDC00 || low >= 0xE000) return std::nullopt;
      code = 0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00);
    }
    if (code == 0 || !utf8proc_codepoint_valid(static_cast<int32_t>(code))) return std::nullopt;
    AppendUtf8(code, text);
  }
  return text;
}

// Text in any script has its share of ASCII, if only spaces and line ends, and no other control
// characters. Random bytes, arrays of small numbers and UTF-8 with a stray NUL all fail that.
bool LooksLikeUtf16(std::string_view bytes, const WideEncoding& encoding) {
  bytes = bytes.substr(0, kSampleBytes);
  const size_t units = bytes.size() / 2;
  size_t ascii = 0;
  size_t swapped = 0;  // Units that would be ASCII in the other byte order.
  bool has_space = false;
  while (bytes.size() >= 2) {
    const char32_t unit = TakeUnit(bytes, encoding);
    const bool space = std::u32string_view(U" \t\n\r\f").find(unit) != std::u32string_view::npos;
    if (unit < 0x20 && !space) return false;
    has_space = has_space || space;
    if (unit < 0x80) ++ascii;
    if (unit % 0x100 == 0 && unit < 0x8000) ++swapped;
  }
  const bool all_ascii = units > 0 && ascii == units;
  return all_ascii || (has_space && ascii * 20 >= units && ascii > 2 * swapped);
}

absl::StatusOr<std::string> ToNarrow(std::string bytes) {
  // UTF-32 goes first, since its little-endian mark starts with UTF-16's.
  for (const WideEncoding& encoding : {kUtf32Le, kUtf32Be, kUtf16Le, kUtf16Be}) {
    if (!bytes.starts_with(encoding.mark)) continue;
    if (std::optional<std::string> text = Transcode(bytes, encoding)) return *std::move(text);
  }
  for (const WideEncoding& encoding : {kUtf16Le, kUtf16Be}) {
    if (!LooksLikeUtf16(bytes, encoding)) continue;
    if (std::optional<std::string> text = Transcode(bytes, encoding)) return *std::move(text);
    return absl::InvalidArgumentError("is UTF-16 but damaged or cut short; save it as UTF-8");
  }
  return bytes;
}

// In place, since a corpus may fill a good part of memory.
void DropCarriageReturns(std::string& text) {
  size_t kept = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i];
  }
  text.resize(kept);
}

}  // namespace

absl::StatusOr<std::string> DecodeText(std::string bytes) {
  absl::StatusOr<std::string> text = ToNarrow(std::move(bytes));
  if (!text.ok()) return text;
  if (text->starts_with(kUtf8Mark)) text->erase(0, kUtf8Mark.size());
  if (!absl::StrContains(*text, '\0')) DropCarriageReturns(*text);
  return text;
}

size_t FindNonText(std::string_view text) {
  for (size_t offset = 0; offset < text.size();) {
    int32_t code = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(&text[offset]),
                         static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
    if (length <= 0 || code == 0) return offset;
    offset += length;
  }
  return std::string_view::npos;
}

}  // namespace fairsweep
