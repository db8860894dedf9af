#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/planning/ranges.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// Random numbers that follow from a key alone, on any machine.
class Draws {
 public:
  explicit Draws(std::string_view key);

  // From 0 up to 1.
  double Uniform();
  double Normal();
  // From 0 to count - 1.
  int Below(int count) { return static_cast<int>(Uniform() * count); }

 private:
  uint64_t state_;
};

// A place on each of a cell's ranges.
using Places = std::vector<double>;

// The place that a step past either end is turned back to.
inline double Reflected(double place) { return std::abs(std::remainder(place, 2)); }

// What a sampler is asked for.
struct Batch {
  const Ranges& ranges;
  // The same for the cells that are compared with each other, and for no other round or batch.
  std::string key;
  int size;
  // The round's earlier batches, which have been halved to their end.
  std::span<const Trial> earlier;
  v1::Goal goal;
};

// A sampler gives `size` points, from nothing but its batch. To add one, give it a file and a value
// of v1::Sampler, and say in BatchSize how much it draws at once.
std::vector<Places> SampleBatch(v1::Sampler sampler, const Batch& batch);

// Each range is cut into `size` equal parts, and each part gets one point. A range's places follow
// from its name, so sides that tune the same key try the same places.
std::vector<Places> SampleHypercube(const Batch& batch);

// Draws where the earlier trials that did well are dense, and the others are not.
std::vector<Places> SampleTpe(const Batch& batch);

}  // namespace fairsweep
