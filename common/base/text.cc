#include "common/base/text.h"

#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/utf8.h"

namespace fairsweep {
namespace {

constexpr size_t kMaxQuotedBytes = 80;
constexpr size_t kMaxListedNames = 24;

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
    const Character character = SplitCharacter(bytes);
    const std::string_view next = character.code > 0 ? character.bytes : "\uFFFD";
    if (text.size() + next.size() > max_bytes) break;
    text.append(next);
  }
  return text;
}

bool IsPrintable(std::string_view text) {
  while (!text.empty()) {
    if (IsControl(SplitCharacter(text).code)) return false;
  }
  return true;
}

std::string Quote(std::string_view text) {
  std::string shown;
  while (!text.empty() && shown.size() < kMaxQuotedBytes) {
    const Character character = SplitCharacter(text);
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

std::string InProse(std::span<const std::string> items) {
  if (items.size() < 2) return absl::StrJoin(items, "");
  return absl::StrCat(absl::StrJoin(items.first(items.size() - 1), ", "), " and ", items.back());
}

std::string ListOf(std::vector<std::string> items) {
  constexpr size_t kMostListed = 8;
  if (items.size() > kMostListed + 1) {
    const size_t more = items.size() - kMostListed;
    items.resize(kMostListed);
    items.push_back(absl::StrCat(more, " more"));
  }
  return InProse(items);
}

std::string FirstFew(std::span<const std::string> items, size_t most, std::string_view separator) {
  if (items.size() <= most) return absl::StrJoin(items, separator);
  return absl::StrCat(absl::StrJoin(items.first(most), separator), separator, "and ",
                      items.size() - most, " more");
}

}  // namespace fairsweep
