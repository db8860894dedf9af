#pragma once

#include <google/protobuf/repeated_ptr_field.h>

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace fairsweep {

// The key of the first item of a page. Lists page by key, so a deep page costs no more than the
// first, and items added meanwhile do not shift it.
struct PageKey {
  std::array<int64_t, 3> numbers{};
  std::string text;

  std::string ToToken() const;
};

// For lists by descending id: where they start, and the key of an item.
inline constexpr int64_t kNewest = std::numeric_limits<int64_t>::max();
inline constexpr auto kKeyOfId = [](size_t, const auto& item) {
  return PageKey{{std::stoll(item.id())}};
};

// One page of a list, filled until it has its number of items or would be too large for a client
// with default settings.
class Page {
 public:
  static constexpr int kUsualMaxSize = 1000;

  // `first` is the key to start at when there is no token.
  static absl::StatusOr<Page> Open(int size, std::string_view token, PageKey first,
                                   int max_size = kUsualMaxSize);

  const PageKey& start() const { return start_; }

  // How many items to fetch: one more than fits, whose key starts the next page.
  int fetch_limit() const { return room_ + 1; }

  // Moves `items` into `list` while they fit. Returns the token of the next page, from
  // `key_of(position, item)` of the first item left out, or an empty string if they all fit.
  template <typename Item, typename KeyOf>
  std::string Fill(std::vector<Item> items, google::protobuf::RepeatedPtrField<Item>& list,
                   const KeyOf& key_of) {
    for (size_t position = 0; position < items.size(); ++position) {
      if (room_ == 0 || bytes_ > kMaxBytes) return key_of(position, items[position]).ToToken();
      --room_;
      bytes_ += items[position].ByteSizeLong();
      list.Add(std::move(items[position]));
    }
    return "";
  }

 private:
  static constexpr size_t kMaxBytes = size_t{2} << 20;

  Page(PageKey start, int size) : start_(std::move(start)), room_(size) {}

  PageKey start_;
  int room_;
  size_t bytes_ = 0;
};

}  // namespace fairsweep
