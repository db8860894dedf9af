#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "client/tokenizers/tokenizer.h"

namespace fairsweep::tokenizers {

// The rules of a byte-pair encoding.
struct BytePairs {
  struct Merge {
    uint32_t rank;
    Token result;
  };

  // Starts from the word's bytes, and makes the merge of lowest rank, leftmost first, until none
  // applies. `word` is not empty.
  Tokens Encode(std::string_view word) const;

  std::array<Token, 256> bytes{};
  absl::flat_hash_map<std::pair<Token, Token>, Merge> merges;
};

}  // namespace fairsweep::tokenizers
