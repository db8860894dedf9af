#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "fairsweep/v1/sweep.pb.h"
#include "server/verdicts/contest.h"

namespace fairsweep {

// A tuning group whose best rate on one axis has no tried rate beyond it.
struct OpenEdge {
  enum class End : uint8_t { kLowest, kHighest };

  End end;
  // The best cell. If every rate diverged, one at the lowest.
  int cell;
  double rate;
};

// `group` has an entrant for each cell of a tuning group. A cell with a diverged seed is never the
// best, so divergence closes an edge, and where all diverge the lowest is open. Unset if the best
// is interior, or if the group has results at fewer than two rates of the axis.
std::optional<OpenEdge> FindOpenEdge(std::span<const Entrant> group, const std::string& axis,
                                     std::span<const v1::Cell> cells);

}  // namespace fairsweep
