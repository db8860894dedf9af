#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "common/planning/comparison.h"
#include "fairsweep/v1/sweep.pb.h"
#include "server/verdicts/side_tests.h"

namespace fairsweep {

// A tuning group whose best rate on one axis has no tried rate beyond it.
struct OpenEdge {
  enum class End : uint8_t { kLowest, kHighest };

  End end;
  // The best cell. If every rate diverged, one at the lowest.
  int cell;
  double rate;
};

// `group` has the statistics of each cell of a tuning group. A cell with a diverged seed is never
// the best, so divergence closes an edge, and where all diverge the lowest is open. Unset if the
// best is interior, if the group has results at fewer than two rates of the axis, or if the axis
// changes no seed's result.
std::optional<OpenEdge> FindOpenEdge(std::span<const CellStats> group, const std::string& axis,
                                     std::span<const v1::Cell> cells);

// The text of the value that lies as far beyond `edge` as that is from its neighbour, as
// docs/reference/verdicts.md describes. Unset if the axis can have none.
std::optional<std::string> ValueBeyond(const v1::SweepSpec& spec, const std::string& axis,
                                       double edge, double neighbour);

struct OnlyRate {
  // As the sweep calls it, such as "optimizer.lr".
  std::string name;
  double value = 0;
};

// The one peak learning rate of all a comparison's cells, from their axes, their options, the
// recipe or the trainer's default. Unset if they have several, or if it cannot be known. Rates for
// a second stage do not count: a side that is trained from scratch gains nothing by them.
std::optional<OnlyRate> FindOnlyRate(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                                     const Comparison& comparison);

}  // namespace fairsweep
