#include "client/input/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "common/base/status_macros.h"
#include "common/base/utf8.h"

namespace fairsweep {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
// How much of a file is looked at to tell its encoding.
constexpr size_t kSampleBytes = size_t{64} << 10;

// DataLoss unless all of the content is well-formed.
absl::Status Transcode(const ByteSource& source, const char* encoding, const ByteSink& sink) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &error));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &error);
  const auto convert = [&](std::string_view piece, bool is_last) {
    std::u16string units(piece.size() + 2, 0);
    char16_t* end = units.data();
    const char* next = piece.data();
    ucnv_toUnicode(converter.getAlias(), &end, end + units.size(), &next, next + piece.size(),
                   nullptr, static_cast<UBool>(is_last), &error);
    if (U_FAILURE(error) != 0) {
      return absl::DataLossError("is UTF-16 but damaged or cut short; save it as UTF-8");
    }
    std::string text;
    return sink(icu::UnicodeString(units.data(), static_cast<int32_t>(end - units.data()))
                    .toUTF8String(text));
  };
  RETURN_IF_ERROR(source([&](std::string_view piece) { return convert(piece, false); }));
  return convert("", true);
}

// Null for UTF-8, and for binary data, which a corpus of bytes may be.
const char* WideEncodingOf(const std::string& sample) {
  const auto size = static_cast<int32_t>(sample.size());
  const auto is_wide = [](const char* name) {
    return name != nullptr &&
           (absl::StartsWith(name, "UTF-16") || absl::StartsWith(name, "UTF-32"));
  };
  UErrorCode error = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(sample.data(), size, nullptr, &error);
  const auto is_binary = [](char16_t c) { return c < '\b' || (c > '\r' && c < 0x1A); };
  if (is_wide(marked)) {
    const icu::UnicodeString text(sample.data(), size, marked);
    return text.indexOf(u'\uFFFD') >= 0 && std::ranges::any_of(text, is_binary) ? nullptr : marked;
  }
  if (!absl::StrContains(sample, '\0')) return nullptr;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&error));
  ucsdet_setText(detector.getAlias(), sample.data(), size, &error);
  int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &error);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    // ICU gives any bytes 10. It takes arrays of numbers for text, and some Chinese for its swap.
    const char* name = ucsdet_getName(match, &error);
    if (!is_wide(name) || ucsdet_getConfidence(match, &error) <= 10) continue;
    const icu::UnicodeString text(sample.data(), size, name);
    const bool has_words = text.indexOf(u' ') >= 0 || text.indexOf(u'\n') >= 0;
    if (has_words && std::ranges::none_of(text, is_binary)) return name;
  }
  return nullptr;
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

absl::Status DecodeText(const ByteSource& source, const ByteSink& sink) {
  std::string sample;
  RETURN_IF_ERROR(ReadUntil(source, [&](std::string_view piece) {
                    return sample.append(piece.substr(0, kSampleBytes)).size() >= kSampleBytes;
                  }).status());
  if (const char* wide = WideEncodingOf(sample)) {
    return Tidy([&](const ByteSink& take) { return Transcode(source, wide, take); },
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

std::string FromWindows1252(std::string_view bytes) {
  std::string text;
  return icu::UnicodeString(bytes.data(), static_cast<int32_t>(bytes.size()), "windows-1252")
      .toUTF8String(text);
}

size_t FindNonText(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const Character character = SplitCharacter(rest);
    if (character.code <= 0) return character.bytes.data() - text.data();
  }
  return std::string_view::npos;
}

int LineAt(std::string_view text, size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string_view BinaryFormat(std::string_view start) {
  const auto* found = std::ranges::find_if(kSignatures, [&](const Signature& signature) {
    return start.substr(std::min(signature.offset, start.size())).starts_with(signature.bytes);
  });
  return found == kSignatures.end() ? "" : found->format;
}

}  // namespace fairsweep
