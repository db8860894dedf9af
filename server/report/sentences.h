#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "server/verdicts/evidence.h"
#include "server/verdicts/lengths.h"
#include "server/verdicts/side_tests.h"

namespace fairsweep {

// What stands between the sides' names, as in "is 2.1% below". `unit` follows the size.
std::string Relation(const v1::Verdict& verdict, std::string_view unit = "");
// What follows the colon in the sentence of a verdict whose other fields are set.
std::string Conclusion(const v1::Verdict& verdict, v1::Rule rule);
// What ends that sentence: its first caveats, in brackets.
std::string CaveatsInBrackets(const v1::Verdict& verdict);

// Names a side of a comparison along an axis by what sets all its cells apart from the other's.
std::string NameOfJoinedSide(const Evidence& evidence, const Side& side, const Side& other);

// Puts one comparison into words. It keeps references to all its arguments.
class Sentences {
 public:
  Sentences(const Evidence& evidence, const Comparison& comparison, const Measure& measure,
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

  // A tuned verdict holds for this much tuning, and says so.
  std::string Budgets(int rounds) const;

 private:
  std::string Terms() const;
  std::string NameOf(const Side& side, int best) const;

  const Evidence& evidence_;
  const Comparison& comparison_;
  const Measure& measure_;
  // The axes outside the condition.
  std::vector<std::string> free_axes_;
  std::span<const std::string> axis_names_;
  std::vector<int> all_cells_;
  std::vector<std::string> varying_axes_;
};

}  // namespace fairsweep
