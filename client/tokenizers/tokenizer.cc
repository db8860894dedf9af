#include "client/tokenizers/tokenizer.h"

#include <algorithm>

#include "common/base/utf8.h"

namespace fairsweep::tokenizers {

void Alphabet::Add(std::string_view text) {
  while (!text.empty()) seen_[TakeCharacter(text)] = true;
}

std::string Alphabet::ToString() const {
  std::string text;
  for (char32_t code = 0; code < seen_.size(); ++code) {
    if (seen_[code]) AppendUtf8(code, text);
  }
  return text;
}

Chars::Chars(std::string_view alphabet) {
  while (!alphabet.empty()) {
    const char32_t code = TakeCharacter(alphabet);
    by_code_point_.resize(std::max<size_t>(by_code_point_.size(), size_t{code} + 1));
    by_code_point_[code] = vocabulary_++;
  }
}

void Chars::Feed(std::string_view piece, Tokens& tokens) {
  while (!piece.empty()) {
    // A file may grow a new character after its alphabet was gathered.
    const char32_t code = TakeCharacter(piece);
    tokens.push_back(code < by_code_point_.size() ? by_code_point_[code] : 0);
  }
}

}  // namespace fairsweep::tokenizers
