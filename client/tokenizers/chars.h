#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "client/tokenizers/tokenizer.h"

namespace fairsweep::tokenizers {

// Gathers the distinct characters of valid UTF-8.
class Alphabet {
 public:
  void Add(std::string_view text);

  // In the order of their code points.
  std::string ToString() const;

 private:
  std::vector<bool> seen_ = std::vector<bool>(0x110000);
};

// Each Unicode character is a token: its place in an alphabet, which must hold all that is fed.
class Chars final : public Tokenizer {
 public:
  explicit Chars(std::string_view alphabet);

  int64_t vocabulary() const override { return vocabulary_; }
  void Feed(std::string_view piece, Tokens& tokens) override;

 private:
  Tokens by_code_point_;
  Token vocabulary_ = 0;
};

}  // namespace fairsweep::tokenizers
