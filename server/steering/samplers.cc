#include "server/steering/samplers.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"

namespace fairsweep {

Draws::Draws(std::string_view key)
    : state_(std::stoull(Sha256Hex(key).substr(0, 16), nullptr, 16)) {}

// SplitMix64. The standard library's distributions differ between its makers.
double Draws::Uniform() {
  uint64_t bits = state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

double Draws::Normal() {
  const double radius = std::sqrt(-2 * std::log(1 - Uniform()));
  return radius * std::cos(2 * std::numbers::pi * Uniform());
}

std::vector<Places> SampleBatch(v1::Sampler sampler, const Batch& batch) {
  const bool can_learn =
      std::ranges::count(batch.earlier, v1::RUN_STATE_SUCCEEDED, &Trial::state) > 0;
  return sampler == v1::SAMPLER_TPE && can_learn ? SampleTpe(batch) : SampleHypercube(batch);
}

std::vector<Places> SampleHypercube(const Batch& batch) {
  std::vector<Places> points(batch.size);
  std::vector<int> parts(batch.size);
  for (const v1::Range& range : batch.ranges) {
    Draws draws(absl::StrCat(batch.key, "\n", range.name()));
    std::iota(parts.begin(), parts.end(), 0);
    for (int i = 0; i < batch.size; ++i) {
      std::swap(parts[i], parts[i + draws.Below(batch.size - i)]);
      points[i].push_back((parts[i] + draws.Uniform()) / batch.size);
    }
  }
  return points;
}

}  // namespace fairsweep
