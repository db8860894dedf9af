#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "server/verdicts/contest.h"
#include "server/verdicts/evidence.h"
#include "server/verdicts/lengths.h"

namespace fairsweep {

// The size of a share, without its sign: "22.6%", "less than 0.1%", "5.00e+31%".
std::string Percent(double share);

// A cell's values on some axes, as in "wide" or "routed lr 3e-3".
std::string DescribeCell(const v1::Cell& cell, std::span<const std::string> axes);

// Those of `axis_names` on which the cells with these indexes differ.
std::vector<std::string> VaryingAxes(std::span<const v1::Cell> cells, std::span<const int> indexes,
                                     std::span<const std::string> axis_names);

// A phrase to append, with its leading space, as in " at 16M fp32". Empty for an empty setting.
std::string DescribeSetting(const Axes& setting, std::span<const std::string> axis_names);

// "a ended at step 10, and b at step 100".
std::string DescribeSteps(const UnequalSteps& steps, absl::FunctionRef<std::string(int)> name_of);

// Puts one comparison into words. It keeps references to all its arguments.
class Narrator {
 public:
  Narrator(const Evidence& evidence, const Comparison& comparison, const Measure& measure,
           std::span<const std::string> axis_names);

  // Tells a cell from the others of the comparison.
  std::string NameOf(int cell) const;

  std::string Explain(const Obstacle& obstacle) const;

  // A phrase for unequal steps, for curves that are past their best, and for each cell with seeds
  // that were replaced or not averaged in. A verdict that is not provisional needs none of the
  // seeds that are still being trained for others.
  std::vector<std::string> Caveats(bool provisional,
                                   const std::optional<UnequalSteps>& steps) const;

  // The sentence for a verdict whose other fields are set.
  std::string Summarize(const v1::Verdict& verdict) const;

 private:
  std::string Terms() const;
  std::string NameOf(const Side& side, int best) const;

  const Evidence& evidence_;
  const Comparison& comparison_;
  const Measure& measure_;
  // The axes outside the setting.
  std::vector<std::string> free_axes_;
  std::span<const std::string> axis_names_;
  std::vector<int> all_cells_;
  std::vector<std::string> varying_axes_;
};

}  // namespace fairsweep
