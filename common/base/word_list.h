#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/str_split.h"

namespace fairsweep {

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
