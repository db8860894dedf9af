#include "worker/trainer/data/random_stream.h"

#include <bit>
#include <cmath>
#include <numbers>

namespace fairsweep::trainer {

RandomStream RandomStream::Fork(uint64_t label) const { return RandomStream(Bits(label)); }

RandomStream RandomStream::Fork(std::string_view label) const {
  RandomStream stream = Fork(label.size());
  for (const char letter : label) stream = stream.Fork(static_cast<unsigned char>(letter));
  return stream;
}

int64_t RandomStream::Below(uint64_t index, int64_t bound) const {
  // The remainder's bias is under bound / 2^64: one part in ten million for a terabyte of text.
  return static_cast<int64_t>(Bits(index) % static_cast<uint64_t>(bound));
}

double RandomStream::Normal(uint64_t index) const {
  // Box and Muller's transform, since std::normal_distribution differs between libraries.
  const double radius = std::sqrt(-2 * std::log(1 - Uniform(2 * index)));
  return radius * std::cos(2 * std::numbers::pi * Uniform(2 * index + 1));
}

int64_t RandomStream::Shuffled(uint64_t index, int64_t size) const {
  // A Feistel network permutes all numbers of its width. Applying it until the result is in range
  // permutes the range (Black and Rogaway's cycle walking). Halves of under three bits mix poorly.
  constexpr uint64_t kRounds = 8;
  const auto bound = static_cast<uint64_t>(size);
  const int half = (64 - std::countl_zero((bound - 1) | 63) + 1) / 2;
  const uint64_t low = (uint64_t{1} << half) - 1;
  do {
    for (uint64_t round = 0; round < kRounds; ++round) {
      const uint64_t right = index & low;
      index = (right << half) | (((index >> half) ^ Bits(right * kRounds + round)) & low);
    }
  } while (index >= bound);
  return static_cast<int64_t>(index);
}

}  // namespace fairsweep::trainer
