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
// is interior, if the group has results at fewer than two rates of the axis, or if the axis changes
// no seed's result.
std::optional<OpenEdge> FindOpenEdge(std::span<const Entrant> group, const std::string& axis,
                                     std::span<const v1::Cell> cells);

// The text of the value that lies as far beyond `edge` as that is from its neighbour, as
// docs/verdicts.md describes. Unset if the axis can have none.
std::optional<std::string> ValueBeyond(const v1::SweepSpec& spec, const std::string& axis,
                                       double edge, double neighbour);

}  // namespace fairsweep
