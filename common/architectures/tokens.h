#pragma once

#include <cstdint>

namespace fairsweep {

// The size of one token in a token file, where it is stored little-endian. See docs/data.md.
constexpr int TokenBytes(int64_t vocabulary) {
  if (vocabulary <= 256) return 1;
  return vocabulary <= 65'536 ? 2 : 4;
}

// What precedes each labelled example's tokens: its label and its length, 32 bits each.
inline constexpr int kExampleHeaderBytes = 8;

}  // namespace fairsweep
