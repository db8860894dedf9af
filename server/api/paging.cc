#include "server/api/paging.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

bool ReadToken(std::string_view token, PageKey& key) {
  std::string plain;
  if (!absl::WebSafeBase64Unescape(token, &plain) || !IsPrintable(plain)) return false;
  const std::vector<std::string_view> parts =
      absl::StrSplit(plain, absl::MaxSplits(' ', static_cast<int>(key.numbers.size())));
  if (parts.size() != key.numbers.size() + 1) return false;
  for (size_t i = 0; i < key.numbers.size(); ++i) {
    if (!absl::SimpleAtoi(parts[i], &key.numbers.at(i))) return false;
  }
  key.text = parts.back();
  return true;
}

}  // namespace

std::string PageKey::ToToken() const {
  return absl::WebSafeBase64Escape(absl::StrCat(absl::StrJoin(numbers, " "), " ", text));
}

absl::StatusOr<Page> Page::Open(int size, std::string_view token, PageKey first, int max_size) {
  if (size < 0) return absl::InvalidArgumentError("page_size cannot be negative");
  if (!token.empty() && !ReadToken(token, first)) {
    return absl::InvalidArgumentError("page_token is not one that this server gave out");
  }
  return Page(std::move(first), size == 0 ? max_size : std::min(size, max_size));
}

}  // namespace fairsweep
