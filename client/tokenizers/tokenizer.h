#pragma once

#include <cstdint>
#include <string>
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
