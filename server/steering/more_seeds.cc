// `seeds: {min, max}`: gives the contenders of an undecided verdict the seeds of its next look.

#include <algorithm>

#include "server/steering/steering.h"

namespace fairsweep {
namespace {

bool HasRangeOfSeeds(const v1::SweepSpec& spec) {
  return spec.seeds().range().max() > spec.seeds().range().min();
}

void AddSeeds(const Evidence& evidence, std::span<const Comparison> comparisons, Actions& actions) {
  for (const Ruling& ruling : Rule(evidence, comparisons, actions.pending_cells)) {
    for (const auto& [cell, count] : ruling.seeds_wanted) {
      if (count <= evidence.results[cell].size()) continue;
      actions.seed_counts[cell] = std::max(actions.seed_counts[cell], count);
    }
  }
}

}  // namespace

SteeringMethod MoreSeeds() { return {.is_asked_for = HasRangeOfSeeds, .steer = AddSeeds}; }

}  // namespace fairsweep
