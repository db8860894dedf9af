#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "client/tokenizers/tokenizer.h"

namespace fairsweep::data {

// Noise for one example. It depends on nothing but the arguments, so it is the same on every
// machine, and what a lower rate replaces, a higher one replaces alike.
struct Noise {
  // Replaces each character of valid UTF-8 that is no space, with that chance, by one of the
  // single-byte `letters`.
  std::string Corrupt(std::string_view text, std::string_view letters) const;

  // Replaces each token, with that chance, by one of `choices`.
  void Corrupt(tokenizers::Tokens& tokens, std::span<const tokenizers::Token> choices) const;

  // The example's place in its set.
  uint64_t example;
  double rate;
};

}  // namespace fairsweep::data
