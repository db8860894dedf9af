#include "client/tokenizers/byte_pairs.h"

#include <functional>
#include <queue>
#include <vector>

namespace fairsweep::tokenizers {
namespace {

constexpr int kNone = -1;

// Linked by position. One that was merged into its left neighbour has no `next`.
struct Symbol {
  Token token;
  int previous;
  int next;
};

}  // namespace

Tokens BytePairs::Encode(std::string_view word) const {
  const int size = static_cast<int>(word.size());
  std::vector<Symbol> symbols;
  symbols.reserve(size);
  for (int i = 0; i < size; ++i) {
    symbols.push_back({bytes[static_cast<uint8_t>(word[i])], i - 1, i + 1 < size ? i + 1 : kNone});
  }
  const auto merge_at = [&](int left) -> const Merge* {
    if (left == kNone || symbols[left].next == kNone) return nullptr;
    const auto found = merges.find({symbols[left].token, symbols[symbols[left].next].token});
    return found == merges.end() ? nullptr : &found->second;
  };

  using Offer = std::pair<uint32_t, int>;  // A rank and a position.
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
  const auto offer = [&](int left) {
    if (const Merge* merge = merge_at(left)) offers.emplace(merge->rank, left);
  };
  for (int i = 0; i < size; ++i) offer(i);
  while (!offers.empty()) {
    const auto [rank, position] = offers.top();
    offers.pop();
    const Merge* merge = merge_at(position);
    if (merge == nullptr || merge->rank != rank) continue;  // A neighbour has changed since.
    Symbol& left = symbols[position];
    left.token = merge->result;
    left.next = std::exchange(symbols[left.next].next, kNone);
    if (left.next != kNone) symbols[left.next].previous = position;
    offer(left.previous);
    offer(position);
  }

  Tokens tokens;
  for (int i = 0; i != kNone; i = symbols[i].next) tokens.push_back(symbols[i].token);
  return tokens;
}

}  // namespace fairsweep::tokenizers
