#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"

namespace fairsweep {

// Makes any bytes fit for protobuf and PostgreSQL: NUL and invalid UTF-8 become U+FFFD, and the
// result is cut between characters to at most `max_bytes`.
std::string ToStorableText(std::string_view bytes, size_t max_bytes);

// Whether `text` is valid UTF-8 with no control character, so that it prints on one line.
bool IsPrintable(std::string_view text);

// Users' text in quotes for a message: control characters escaped, and long text cut short.
std::string Quote(std::string_view text);

// "unknown key 'widht'; did you mean 'width'?", or with a list of `valid` if none is near.
std::string UnknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> valid);

// "1 run", "2 runs".
std::string Plural(int64_t count, std::string_view noun);

// "a, b and c".
std::string InProse(std::span<const std::string> items);
// The first `most` of them, and then "and 40 more".
std::string FirstFew(std::span<const std::string> items, size_t most,
                     std::string_view separator = ", ");
// As InProse, ending in "and 40 more" if they are many.
std::string ListOf(std::vector<std::string> items);

// Whether `word` is one of `list`, which has spaces between its words.
inline bool IsAmong(std::string_view word, std::string_view list) {
  const auto words = absl::StrSplit(list, ' ', absl::SkipEmpty());
  // NOLINTNEXTLINE(modernize-use-ranges): Abseil's splitter is no range.
  return std::find(words.begin(), words.end(), word) != words.end();
}

inline bool AnyIsAmong(std::span<const std::string> words, std::string_view list) {
  return std::ranges::any_of(words, [&](const std::string& word) { return IsAmong(word, list); });
}

}  // namespace fairsweep
