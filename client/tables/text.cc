#include "client/tables/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/input/document.h"
#include "client/input/encoding.h"
#include "common/base/utf8.h"

namespace fairsweep::tables {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::string_view kFence = "```";

bool IsAscii(std::string_view text) { return std::ranges::all_of(text, absl::ascii_isascii); }

void DropFence(std::string& text) {
  if (!text.starts_with(kFence)) return;
  text.erase(0, text.find('\n'));
  absl::StripTrailingAsciiWhitespace(&text);
  if (text.ends_with(kFence)) text.resize(text.size() - kFence.size());
}

}  // namespace

absl::StatusOr<std::string> DecodeTable(std::string bytes, std::vector<std::string>& notes) {
  if (const std::string_view format = BinaryFormat(bytes); !format.empty()) {
    return ErrorAt(1, absl::StrCat("the file is ", format, "; save the table as CSV"));
  }
  absl::StatusOr<std::string> decoded = DecodeText(std::move(bytes));
  if (!decoded.ok()) return ErrorAt(1, absl::StrCat("the file ", decoded.status().message()));
  std::string text = *std::move(decoded);
  if (const size_t nul = text.find('\0'); nul != std::string::npos) {
    return ErrorAt(LineAt(text, nul),
                   absl::StrCat("this line holds a NUL byte, which is not text; the file may be ",
                                kNoKnownText));
  }
  std::ranges::replace(text, '\r', '\n');
  if (const size_t bad = FindNonText(text); bad != std::string::npos) {
    if (!IsAscii(std::string_view(text).substr(0, bad))) {
      return ErrorAt(LineAt(text, bad),
                     "this line is not UTF-8, though earlier text is; save the file as UTF-8");
    }
    notes.push_back(absl::StrCat("line ", LineAt(text, bad),
                                 " is not UTF-8, so the file is read as Windows-1252"));
    text = FromWindows1252(text);
  }
  DropFence(text);
  return text;
}

std::string_view Trim(std::string_view text) {
  do {
    text = absl::StripAsciiWhitespace(text);
  } while (absl::ConsumePrefix(&text, kNoBreakSpace) || absl::ConsumeSuffix(&text, kNoBreakSpace));
  return text;
}

std::string Narrow(std::string_view text) {
  constexpr int32_t kShift = U'！' - U'!';
  std::string narrow;
  while (!text.empty()) {
    const auto [code, bytes] = SplitCharacter(text);
    if (code - kShift >= '!' && code - kShift <= '~') {
      narrow.push_back(static_cast<char>(code - kShift));
    } else {
      narrow.append(bytes);
    }
  }
  return narrow;
}

std::string Fold(std::string_view text) {
  if (IsAscii(text)) return absl::AsciiStrToLower(text);
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
  uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text),
                                 &bytes, options);
  const std::unique_ptr<uint8_t, decltype(&std::free)> owner(bytes, &std::free);
  return size < 0 ? std::string(text) : Narrow(std::string(bytes, bytes + size));
}

std::string_view Unguard(std::string_view text) {
  const bool guarded = text.size() > 1 && text[0] == '\'' && absl::StrContains("=+-@", text[1]);
  return text.substr(guarded ? 1 : 0);
}

}  // namespace fairsweep::tables
