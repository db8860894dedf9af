#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace fairsweep::tokenizers {

using Token = uint32_t;
using Tokens = std::vector<Token>;

// Turns a text that arrives in pieces into tokens. They do not depend on where it is cut, and what
// is held back between pieces is bounded. Not thread-safe.
class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  // One more than the highest token.
  virtual int64_t vocabulary() const = 0;

  // If so, every piece must be valid UTF-8 by itself.
  virtual bool needs_utf8() const { return true; }

  // Appends the tokens that `piece` settles.
  virtual void Feed(std::string_view piece, Tokens& tokens) = 0;

  // Appends the rest. What is fed next is another text.
  virtual void Finish(Tokens& /*tokens*/) {}

  // Adds what a classifier expects around one example's tokens.
  virtual void Frame(Tokens& /*tokens*/) const {}

  // Whether `token` is a marker, such as [CLS], and not a piece of text.
  virtual bool IsSpecial(Token /*token*/) const { return false; }

  Tokens Encode(std::string_view text) {
    Tokens tokens;
    Feed(text, tokens);
    Finish(tokens);
    return tokens;
  }
};

}  // namespace fairsweep::tokenizers
