#include "common/base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace fairsweep {
namespace {

constexpr size_t kMaxQuotedBytes = 80;
constexpr size_t kMaxListedNames = 24;

struct Character {
  int32_t code;  // Negative for a byte that starts no valid sequence.
  std::string_view bytes;
};

Character TakeCharacter(std::string_view& text) {
  int32_t code = -1;
  const auto length = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
  const Character character{length > 0 ? code : -1, text.substr(0, length > 0 ? length : 1)};
  text.remove_prefix(character.bytes.size());
  return character;
}

bool IsControl(int32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0); }

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string ToStorableText(std::string_view bytes, size_t max_bytes) {
  std::string text;
  while (!bytes.empty()) {
    const Character character = TakeCharacter(bytes);
    const std::string_view next = character.code > 0 ? character.bytes : "\uFFFD";
    if (text.size() + next.size() > max_bytes) break;
    text.append(next);
  }
  return text;
}

bool IsPrintable(std::string_view text) {
  while (!text.empty()) {
    if (IsControl(TakeCharacter(text).code)) return false;
  }
  return true;
}

std::string Quote(std::string_view text) {
  std::string shown;
  while (!text.empty() && shown.size() < kMaxQuotedBytes) {
    const Character character = TakeCharacter(text);
    if (!IsControl(character.code)) {
      shown.append(character.bytes);
      continue;
    }
    for (const char byte : character.bytes) {
      absl::StrAppendFormat(&shown, "\\x%02x", static_cast<uint8_t>(byte));
    }
  }
  return absl::StrCat("'", shown, text.empty() ? "" : "...", "'");
}

std::string UnknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> valid) {
  std::string message = absl::StrCat("unknown ", what, " ", Quote(name));
  if (valid.empty()) return message;
  const std::string given = absl::AsciiStrToLower(name.substr(0, kMaxQuotedBytes));
  const auto distance = [&](const std::string& other) {
    const std::string lower = absl::AsciiStrToLower(other);
    // "batch_size" for "batch" is as likely a slip as one wrong letter.
    const bool extends = given.size() > 2 && lower.size() > 2 &&
                         (absl::StartsWith(given, lower) || absl::StartsWith(lower, given));
    return std::min(EditDistance(given, lower), extends ? size_t{2} : SIZE_MAX);
  };
  const std::string& nearest = *std::ranges::min_element(valid, {}, distance);
  if (distance(nearest) <= std::max<size_t>(2, given.size() / 3) &&
      distance(nearest) < given.size()) {
    return absl::StrCat(message, "; did you mean ", Quote(nearest), "?");
  }
  return absl::StrCat(message, "; expected one of: ",
                      absl::StrJoin(valid.first(std::min(valid.size(), kMaxListedNames)), ", "),
                      valid.size() > kMaxListedNames ? ", ..." : "");
}

std::string Plural(int64_t count, std::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace fairsweep
