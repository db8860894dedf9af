#include "common/surroundings/parts.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

constexpr size_t kMostShown = 5;

// A version is short, and a hash says nothing to a reader.
std::string DescribeItemChange(const std::string& item, const std::string& before,
                               const std::string& after) {
  constexpr size_t kLongestVersion = 30;
  if (std::max(before.size(), after.size()) > kLongestVersion) return item;
  return absl::StrCat(item, " ", before, " to ", after);
}

}  // namespace

v1::SurroundingsPart MakePart(const PartItems& items) {
  v1::SurroundingsPart part;
  Sha256 hash;
  for (const auto& [item, value] : items) {
    hash.Update(absl::StrCat(item, "\n", value, "\n"));
    if (part.items_size() < kMaxPartItems) (*part.mutable_items())[item] = value;
  }
  part.set_digest(hash.Finish());
  return part;
}

std::string Printable(std::string_view bytes) {
  return IsPrintable(bytes) ? std::string(bytes) : absl::CEscape(bytes);
}

std::string DescribeChange(std::string_view name, const v1::SurroundingsPart& before,
                           const v1::SurroundingsPart& after) {
  // Where a list was cut short, an item that it lacks may only have been left out.
  const bool are_whole = std::max(before.items_size(), after.items_size()) < kMaxPartItems;
  const bool lists_changes = name == kOpenedPart;
  std::vector<std::string> changes;
  for (const auto& [item, value] : before.items()) {
    const auto now = after.items().find(item);
    if (now == after.items().end()) {
      if (are_whole) changes.push_back(lists_changes ? item : item + " removed");
    } else if (now->second != value && !item.empty()) {
      changes.push_back(DescribeItemChange(item, value, now->second));
    }
  }
  for (const auto& [item, value] : after.items()) {
    if (are_whole && !before.items().contains(item)) {
      changes.push_back(lists_changes ? item : item + " added");
    }
  }
  if (changes.empty()) return std::string(name);
  std::ranges::sort(changes);
  return absl::StrCat(name, " (", absl::StripAsciiWhitespace(FirstFew(changes, kMostShown)), ")");
}

std::vector<std::string> DescribeChanges(const v1::Surroundings& before,
                                         const v1::Surroundings& after) {
  std::vector<std::string> changes;
  for (const auto& [name, now] : after.parts()) {
    const auto old = before.parts().find(name);
    if (old == before.parts().end() || old->second.digest() == now.digest()) continue;
    if (now.digest() != kAnyDigest) changes.push_back(DescribeChange(name, old->second, now));
  }
  std::ranges::sort(changes);
  return changes;
}

std::string JoinChanges(const std::vector<std::string>& changes) {
  constexpr size_t kMaxBytes = 1000;
  return ToStorableText(FirstFew(changes, kMostShown, "; "), kMaxBytes);
}

}  // namespace fairsweep
