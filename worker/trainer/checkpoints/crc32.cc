#include "worker/trainer/checkpoints/crc32.h"

#include <array>

namespace fairsweep::trainer {
namespace {

// Bytes taken at once. Their look-ups do not wait for each other, which for a checkpoint of
// gigabytes saves seconds.
constexpr size_t kSlice = 8;

// Row n has the remainder of each byte with n zero bytes after it.
constexpr auto kRemainders = [] {
  constexpr uint32_t kPolynomial = 0xedb88320;
  std::array<std::array<uint32_t, 256>, kSlice> remainders{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t remainder = byte;
    for (std::array<uint32_t, 256>& row : remainders) {
      for (int bit = 0; bit < 8; ++bit) {
        remainder = (remainder >> 1) ^ (remainder & 1) * kPolynomial;
      }
      row[byte] = remainder;
    }
  }
  return remainders;
}();

}  // namespace

uint32_t Crc32(std::string_view bytes, uint32_t so_far) {
  uint32_t sum = ~so_far;
  for (; bytes.size() >= kSlice; bytes.remove_prefix(kSlice)) {
    const uint64_t carried = sum;
    sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < kSlice; ++i) {
      const auto byte = static_cast<uint8_t>(bytes[i]);
      sum ^= kRemainders[kSlice - 1 - i][((carried >> (8 * i)) ^ byte) & 0xff];
    }
  }
  for (const char byte : bytes) {
    sum = (sum >> 8) ^ kRemainders[0][(sum ^ static_cast<uint8_t>(byte)) & 0xff];
  }
  return ~sum;
}

}  // namespace fairsweep::trainer
