#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"

namespace fairsweep::importer {

// Whether `word` is one of `list`, which has spaces between its words.
inline bool IsAmong(std::string_view word, std::string_view list) {
  const std::vector<std::string_view> words = absl::StrSplit(list, ' ');
  return std::ranges::find(words, word) != words.end();
}

inline bool AnyIsAmong(std::span<const std::string> words, std::string_view list) {
  return std::ranges::any_of(words, [&](const std::string& word) { return IsAmong(word, list); });
}

}  // namespace fairsweep::importer
