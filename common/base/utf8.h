#pragma once

#include <utf8proc.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace fairsweep {

inline bool IsContinuationByte(char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80U; }

struct Character {
  int32_t code;  // Negative for a byte that starts no valid sequence.
  std::string_view bytes;
};

// Removes the first character of `text`, which is not empty.
inline Character SplitCharacter(std::string_view& text) {
  int32_t code = static_cast<uint8_t>(text.front());
  const utf8proc_ssize_t length =
      code < 0x80 ? 1
                  : utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                     std::ssize(text), &code);
  const Character character{length > 0 ? code : -1, text.substr(0, length > 0 ? length : 1)};
  text.remove_prefix(character.bytes.size());
  return character;
}

// The same for its code alone. A byte that starts none is U+FFFD.
inline char32_t TakeCharacter(std::string_view& text) {
  const int32_t code = SplitCharacter(text).code;
  return code < 0 ? U'\uFFFD' : static_cast<char32_t>(code);
}

inline void AppendUtf8(char32_t code, std::string& text) {
  if (code < 0x80) {
    text.push_back(static_cast<char>(code));
    return;
  }
  std::array<uint8_t, 4> buffer{};
  const auto length = utf8proc_encode_char(static_cast<int32_t>(code), buffer.data());
  text.append(buffer.begin(), buffer.begin() + length);
}

}  // namespace fairsweep
