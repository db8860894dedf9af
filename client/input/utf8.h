#pragma once

#include <utf8proc.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace fairsweep {

inline bool IsContinuationByte(char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80U; }

// Removes the first character of `text`, which is not empty. A byte that starts none is U+FFFD.
inline char32_t TakeCharacter(std::string_view& text) {
  int32_t code = static_cast<uint8_t>(text.front());
  const utf8proc_ssize_t length =
      code < 0x80 ? 1
                  : utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                     std::ssize(text), &code);
  text.remove_prefix(length > 0 ? length : 1);
  return length > 0 ? static_cast<char32_t>(code) : U'\uFFFD';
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
