#include "server/verdicts/steering.h"

#include <algorithm>

#include "server/verdicts/bracket.h"
#include "server/verdicts/ruling.h"

namespace fairsweep {

bool IsSteered(const v1::SweepSpec& spec) {
  return spec.bracket() || spec.seeds().range().max() > spec.seeds().range().min();
}

Course Steer(const Evidence& evidence, std::span<const Comparison> comparisons) {
  const Bracketing bracketing = Bracket(evidence, comparisons);
  Course course{.new_cells = bracketing.new_cells};
  if (!evidence.spec.seeds().has_range()) return course;
  for (const Ruling& ruling : Rule(evidence, comparisons, bracketing)) {
    for (const auto& [cell, count] : ruling.seeds_wanted) {
      if (count <= evidence.results[cell].size()) continue;
      course.seed_counts[cell] = std::max(course.seed_counts[cell], count);
    }
  }
  return course;
}

}  // namespace fairsweep
