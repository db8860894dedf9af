#pragma once

#include <cstdint>
#include <string_view>

namespace fairsweep::trainer {

// Random numbers as a pure function of a seed, a path of labels and an index. With no state to
// advance, no draw depends on another, on the device or on PyTorch's version. Changing any value
// that this returns calls for a new kNumericsVersion.
class RandomStream {
 public:
  explicit RandomStream(uint64_t seed) : key_(seed) {}

  // An independent stream for each label.
  RandomStream Fork(uint64_t label) const;
  RandomStream Fork(std::string_view label) const;

  // Output number `index` of SplitMix64 (Steele, Lea and Flood).
  uint64_t Bits(uint64_t index) const {
    uint64_t bits = key_ + (index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  // Uniform in [0, 1).
  double Uniform(uint64_t index) const { return static_cast<double>(Bits(index) >> 11) * 0x1p-53; }
  int64_t Below(uint64_t index, int64_t bound) const;  // Uniform in [0, bound).
  double Normal(uint64_t index) const;                 // Mean 0, deviation 1.
  // Element `index` of one random order of 0 to size - 1, with no table of the others.
  int64_t Shuffled(uint64_t index, int64_t size) const;

 private:
  uint64_t key_;
};

}  // namespace fairsweep::trainer
