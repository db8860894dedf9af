#include "client/input/encoding.h"

#include <utf8proc.h>

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "client/input/utf8.h"
#include "common/base/status_macros.h"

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

// DataLoss unless all of the content is well-formed and free of NUL.
absl::Status Transcode(const ByteSource& source, const WideEncoding& encoding,
                       const ByteSink& sink) {
  const auto damaged = [] {
    return absl::DataLossError("is UTF-16 but damaged or cut short; save it as UTF-8");
  };
  std::string held;
  char32_t high = 0;  // A surrogate that waits for its partner.
  RETURN_IF_ERROR(source([&](std::string_view piece) {
    held.append(piece);
    std::string_view bytes = held;
    std::string text;
    while (bytes.size() >= encoding.mark.size()) {
      char32_t code = TakeUnit(bytes, encoding);
      if (high != 0) {
        if (code < 0xDC00 || code >= 0xE000) return damaged();
        code = 0x10000 + (std::exchange(high, 0) - 0xD800) * 0x400 + (code - 0xDC00);
      } else if (code >= 0xD800 && code < 0xDC00) {
        high = code;
        continue;
      }
      if (code == 0 || !utf8proc_codepoint_valid(static_cast<int32_t>(code))) return damaged();
      AppendUtf8(code, text);
    }
    held.erase(0, held.size() - bytes.size());
    return sink(text);
  }));
  return held.empty() && high == 0 ? absl::OkStatus() : damaged();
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

// Reads until `is_enough` says so of a piece, and returns whether it did.
absl::StatusOr<bool> ReadUntil(const ByteSource& source,
                               absl::FunctionRef<bool(std::string_view)> is_enough) {
  absl::Status read = source([&](std::string_view piece) {
    return is_enough(piece) ? absl::CancelledError() : absl::OkStatus();
  });
  if (!read.ok() && !absl::IsCancelled(read)) return read;
  return !read.ok();
}

// Nothing for UTF-8 and for binary data.
absl::StatusOr<std::optional<WideEncoding>> FindWideEncoding(const ByteSource& source) {
  std::string sample;
  RETURN_IF_ERROR(ReadUntil(source, [&](std::string_view piece) {
                    return sample.append(piece.substr(0, kSampleBytes)).size() >= kSampleBytes;
                  }).status());
  // UTF-32 goes first, since its little-endian mark starts with UTF-16's.
  for (const WideEncoding& encoding : {kUtf32Le, kUtf32Be, kUtf16Le, kUtf16Be}) {
    if (!sample.starts_with(encoding.mark)) continue;
    absl::Status tried = Transcode(source, encoding, [](auto) { return absl::OkStatus(); });
    if (tried.ok()) return encoding;
    if (!absl::IsDataLoss(tried)) return tried;
  }
  for (const WideEncoding& encoding : {kUtf16Le, kUtf16Be}) {
    if (LooksLikeUtf16(sample, encoding)) return encoding;
  }
  return std::nullopt;
}

// Drops a leading mark, and unless `is_binary` the CR of each CRLF.
absl::Status Tidy(const ByteSource& source, bool is_binary, const ByteSink& sink) {
  std::string held;
  bool at_start = true;
  RETURN_IF_ERROR(source([&](std::string_view piece) {
    held.append(piece);
    if (at_start && held.size() < kUtf8Mark.size() && kUtf8Mark.starts_with(held)) {
      return absl::OkStatus();
    }
    if (std::exchange(at_start, false) && held.starts_with(kUtf8Mark)) {
      held.erase(0, kUtf8Mark.size());
    }
    if (!is_binary) absl::StrReplaceAll({{"\r\n", "\n"}}, &held);
    const size_t settled = held.size() - (held.ends_with('\r') ? 1 : 0);
    RETURN_IF_ERROR(sink(std::string_view(held).substr(0, settled)));
    held.erase(0, settled);
    return absl::OkStatus();
  }));
  return sink(held);
}

}  // namespace

absl::Status DecodeText(const ByteSource& source, const ByteSink& sink) {
  ASSIGN_OR_RETURN(const std::optional<WideEncoding> wide, FindWideEncoding(source));
  if (wide) {
    return Tidy([&](const ByteSink& take) { return Transcode(source, *wide, take); },
                /*is_binary=*/false, sink);
  }
  ASSIGN_OR_RETURN(const bool has_nul, ReadUntil(source, [](std::string_view piece) {
                     return absl::StrContains(piece, '\0');
                   }));
  return Tidy(source, has_nul, sink);
}

absl::StatusOr<std::string> DecodeText(std::string bytes) {
  std::string text;
  text.reserve(bytes.size());
  const auto source = [bytes = std::move(bytes)](const ByteSink& sink) {
    for (size_t start = 0; start < bytes.size(); start += kSampleBytes) {
      RETURN_IF_ERROR(sink(std::string_view(bytes).substr(start, kSampleBytes)));
    }
    return absl::OkStatus();
  };
  const absl::Status decoded = DecodeText(std::cref(source), [&](std::string_view piece) {
    text.append(piece);
    return absl::OkStatus();
  });
  if (!decoded.ok()) return absl::InvalidArgumentError(decoded.message());
  return text;
}

size_t FindNonText(std::string_view text) {
  for (size_t offset = 0; offset < text.size();) {
    int32_t code = static_cast<uint8_t>(text[offset]);
    const utf8proc_ssize_t length =
        code < 0x80 ? 1
                    : utf8proc_iterate(reinterpret_cast<const uint8_t*>(&text[offset]),
                                       static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
    if (length <= 0 || code == 0) return offset;
    offset += length;
  }
  return std::string_view::npos;
}

}  // namespace fairsweep
