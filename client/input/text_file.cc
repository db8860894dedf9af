#include "client/input/text_file.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/input/encoding.h"
#include "common/base/status_macros.h"
#include "common/base/utf8.h"

namespace fairsweep {
namespace {

constexpr size_t kMaxCharacterBytes = 4;

// A place in a text, counted as editors do.
struct Position {
  void Advance(std::string_view text) {
    if (const size_t last = text.rfind('\n'); last != std::string_view::npos) {
      line += std::ranges::count(text, '\n');
      column = 1;
      text.remove_prefix(last + 1);
    }
    column += std::ssize(text) - std::ranges::count_if(text, IsContinuationByte);
  }

  int64_t line = 1;
  int64_t column = 1;
};

absl::Status NotUtf8(const std::filesystem::path& path, const Position& at, char byte) {
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s is not UTF-8 text: line %d, column %d has the byte 0x%02X; save it as UTF-8",
      path.string(), at.line, at.column, static_cast<uint8_t>(byte)));
}

}  // namespace

absl::Status ReadTextFile(const std::filesystem::path& path, const ByteSink& sink) {
  absl::Status written;
  const absl::Status read =
      DecodeText([&](const ByteSink& take) { return ReadFileInPieces(path, take); },
                 [&](std::string_view piece) { return written = sink(piece); });
  if (read.ok() || !written.ok()) return written;
  // An error of the file system names the file already.
  return absl::InvalidArgumentError(
      absl::IsDataLoss(read) ? absl::StrCat(path.string(), " ", read.message()) : read.message());
}

absl::Status ReadUtf8File(const std::filesystem::path& path, const ByteSink& sink) {
  Position position;
  std::string held;
  RETURN_IF_ERROR(ReadTextFile(path, [&](std::string_view piece) {
    held.append(piece);
    const std::string_view text = std::string_view(held).substr(0, FindNonText(held));
    position.Advance(text);
    // Anything shorter may be a character that the piece cuts.
    if (held.size() - text.size() >= kMaxCharacterBytes) {
      return NotUtf8(path, position, held[text.size()]);
    }
    RETURN_IF_ERROR(sink(text));
    held.erase(0, text.size());
    return absl::OkStatus();
  }));
  return held.empty() ? absl::OkStatus() : NotUtf8(path, position, held[0]);
}

absl::StatusOr<std::string> ReadLimitedFile(const std::filesystem::path& path, int max_mebibytes) {
  const size_t limit = static_cast<size_t>(max_mebibytes) << 20U;
  absl::Status too_large = absl::InvalidArgumentError(
      absl::StrCat(path.string(), " is over the limit of ", max_mebibytes, " MiB"));
  if (std::error_code is_pipe; file_size(path, is_pipe) > limit && !is_pipe) return too_large;
  std::string bytes;
  const absl::Status read = ReadFileInPieces(path, [&](std::string_view piece) {
    bytes.append(piece);
    return bytes.size() <= limit ? absl::OkStatus() : too_large;
  });
  if (!read.ok()) return absl::InvalidArgumentError(read.message());
  return bytes;
}

}  // namespace fairsweep
