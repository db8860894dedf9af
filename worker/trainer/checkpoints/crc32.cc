#include "worker/trainer/checkpoints/crc32.h"

#include <array>

namespace fairsweep::trainer {
namespace {

constexpr std::array<uint32_t, 256> kRemainders = [] {
  constexpr uint32_t kPolynomial = 0xedb88320;
  std::array<uint32_t, 256> remainders{};
  for (uint32_t byte = 0; byte < remainders.size(); ++byte) {
    uint32_t remainder = byte;
    for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ (remainder & 1) * kPolynomial;
    remainders[byte] = remainder;
  }
  return remainders;
}();

}  // namespace

uint32_t Crc32(std::string_view bytes, uint32_t so_far) {
  uint32_t sum = ~so_far;
  for (const char byte : bytes) {
    sum = (sum >> 8) ^ kRemainders[(sum ^ static_cast<uint8_t>(byte)) & 0xff];
  }
  return ~sum;
}

}  // namespace fairsweep::trainer
