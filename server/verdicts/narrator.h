#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "server/verdicts/contest.h"

namespace fairsweep {

// Puts one comparison into words. It keeps references to all its arguments.
class Narrator {
 public:
  Narrator(const Comparison& comparison, std::span<const v1::Cell> cells,
           std::span<const v1::CellSummary> summaries, std::span<const std::string> axis_names);

  // Tells a cell from the others of the comparison, as in "wide" or "routed lr 3e-3".
  std::string NameOf(int cell) const;

  std::string Explain(const Obstacle& obstacle) const;

  // One phrase for each cell with seeds that were not averaged in.
  std::vector<std::string> Caveats() const;

  // The sentence for a verdict whose other fields are set, and which shows these two cells.
  std::string Summarize(const v1::Verdict& verdict, int candidate, int baseline,
                        v1::Rule rule) const;

 private:
  std::vector<std::string> VaryingAxes(std::span<const int> cells) const;
  std::string Describe(int cell, std::span<const std::string> axes) const;
  std::string NameOf(const Side& side, int best) const;
  std::string Setting() const;

  const Comparison& comparison_;
  std::span<const v1::Cell> cells_;
  std::span<const v1::CellSummary> summaries_;
  std::span<const std::string> axis_names_;
  std::vector<int> all_cells_;
  std::vector<std::string> varying_axes_;
};

}  // namespace fairsweep
