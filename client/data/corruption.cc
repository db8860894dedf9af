#include "client/data/corruption.h"

#include <utf8proc.h>

#include <optional>

#include "absl/strings/ascii.h"
#include "common/base/utf8.h"

namespace fairsweep::data {
namespace {

// Output number `counter` of SplitMix64 from `seed`.
uint64_t SplitMix(uint64_t seed, uint64_t counter) {
  uint64_t bits = seed + (counter + 1) * 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

// Which of `choices` replaces what is at `position`, if any does.
std::optional<size_t> Draw(const Noise& noise, uint64_t position, size_t choices) {
  const uint64_t stream = SplitMix(0, noise.example);
  const double chance = static_cast<double>(SplitMix(stream, 2 * position) >> 11U) * 0x1p-53;
  if (chance >= noise.rate) return std::nullopt;
  return SplitMix(stream, 2 * position + 1) % choices;
}

bool IsSpace(char32_t code) {
  if (code < 0x80) return absl::ascii_isspace(code);
  const utf8proc_category_t category = utf8proc_category(static_cast<int32_t>(code));
  return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP;
}

}  // namespace

std::string Noise::Corrupt(std::string_view text, std::string_view letters) const {
  std::string corrupted;
  for (uint64_t position = 0; !text.empty(); ++position) {
    const char32_t code = TakeCharacter(text);
    const std::optional<size_t> letter = Draw(*this, position, letters.size());
    if (letter && !IsSpace(code)) {
      corrupted.push_back(letters[*letter]);
    } else {
      AppendUtf8(code, corrupted);
    }
  }
  return corrupted;
}

void Noise::Corrupt(tokenizers::Tokens& tokens, std::span<const tokenizers::Token> choices) const {
  for (size_t position = 0; position < tokens.size(); ++position) {
    if (const auto choice = Draw(*this, position, choices.size())) {
      tokens[position] = choices[*choice];
    }
  }
}

}  // namespace fairsweep::data
