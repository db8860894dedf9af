#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <ostream>
#include <random>
#include <string>
#include <string_view>

#include "tests/chaos/fleet.h"

namespace fairsweep {

// Faults drawn from a seed. The seed fixes their order, targets and lengths, but not the instant
// at which each lands, so a failure may take several runs to repeat.
class Storm {
 public:
  // Each fault is noted in `log` with its time.
  Storm(uint64_t seed, std::ostream& log);

  // Applies one to three faults on top of each other, lets them last, and heals the fleet.
  void Round(Fleet& fleet);

  // Only faults that hit something count.
  int count() const { return count_; }

  // The seed, and a line for each kind of fault with its count.
  std::string Summary() const;

 private:
  // From 0 to `limit` - 1, and the same with any standard library.
  size_t Draw(size_t limit) { return random_() % limit; }
  size_t NextKind();

  uint64_t seed_;
  std::ostream& log_;
  std::mt19937_64 random_;
  // Kinds are dealt from a shuffled deck, so that even a short storm has them all.
  std::deque<size_t> deck_;
  std::map<std::string_view, int> counts_;
  int count_ = 0;
};

}  // namespace fairsweep
