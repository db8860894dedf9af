#include "client/ui/place.h"

#include <curl/curl.h>

#include <memory>

#include "absl/strings/str_cat.h"
#include "common/base/numbers.h"

namespace fairsweep::ui {

std::string Place::Text(std::string_view name) const {
  const auto found = query.find(name);
  return found == query.end() ? "" : found->second;
}

std::optional<int64_t> Place::Count(std::string_view name) const {
  const absl::StatusOr<int64_t> count = ParseInteger(Text(name));
  return count.ok() && *count >= 0 ? std::optional(*count) : std::nullopt;
}

std::string Place::Link(std::string_view other_path, const Query& other_query) const {
  std::string link = absl::StrCat(root, other_path);
  for (const char* separator = "?"; const auto& [name, value] : other_query) {
    if (value.empty()) continue;
    absl::StrAppend(&link, std::exchange(separator, "&"), PercentEncode(name), "=",
                    PercentEncode(value));
  }
  return link;
}

std::string Place::With(Query changes) const {
  changes.insert(query.begin(), query.end());
  return Link(path, changes);
}

std::string PercentEncode(std::string_view text) {
  if (text.empty()) return "";  // For curl, a length of 0 asks it to count.
  const std::unique_ptr<char, void (*)(void*)> encoded(
      curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free);
  return encoded.get();
}

}  // namespace fairsweep::ui
