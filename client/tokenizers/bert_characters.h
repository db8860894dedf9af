#pragma once

#include <cstdint>

#include "absl/container/inlined_vector.h"

namespace fairsweep::tokenizers {

// What one character of normalized text does to the word in progress.
enum class Role : uint8_t {
  kLetter,  // Joins it.
  kAlone,   // Ends it, and is a word by itself: punctuation, or a Chinese character.
  kSpace,   // Ends it.
  kAccent,  // Is dropped.
};

struct BertCharacter {
  char32_t code;
  Role role;
  // Canonical order sorts each run of characters for which this is not 0.
  int combining_class = 0;
};

// Cleans, decomposes and lower-cases a character as bert-base-uncased does in Hugging Face's
// `tokenizers`. A control character gives nothing.
absl::InlinedVector<BertCharacter, 4> NormalizeForBert(char32_t code);

}  // namespace fairsweep::tokenizers
