#pragma once

#include <cstdint>
#include <string_view>

#include "client/tokenizers/tokenizer.h"

namespace fairsweep::tokenizers {

// Each byte is its own token.
class Bytes final : public Tokenizer {
 public:
  int64_t vocabulary() const override { return 256; }
  bool needs_utf8() const override { return false; }

  void Feed(std::string_view piece, Tokens& tokens) override {
    const auto* bytes = reinterpret_cast<const uint8_t*>(piece.data());
    tokens.insert(tokens.end(), bytes, bytes + piece.size());
  }
};

}  // namespace fairsweep::tokenizers
