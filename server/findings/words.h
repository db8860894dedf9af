#pragma once

#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "server/findings/design.h"
#include "server/verdicts/lengths.h"

namespace fairsweep::findings {

// A metric's value to four significant digits.
std::string Figure(double value);

// A count to three digits: "60.8K".
std::string RoundCount(double count);

// The neighbours that a remedy proposes, on the usual ladder of 1e-4, 3e-4, 1e-3.
double RateBelow(double rate);
double RateAbove(double rate);

// "[1e-4, 3e-4]".
std::string RateList(std::span<const double> rates);

// A name as it must be written in a sweep file: quoted, unless YAML would read it as it stands.
std::string YamlText(const std::string& name);

// "a ended at step 10, and b at step 100".
std::string DescribeSteps(const UnequalSteps& steps, absl::FunctionRef<std::string(int)> name_of);

// Remedies that use the size solver, in the keys that each family takes.

// A sentence that says how to bring both cells' architectures to the size of `baseline`.
std::string MatchSizes(const Design& design, const v1::Cell& candidate, const v1::Cell& baseline);

// An entry for `architectures` with a shallower and a deeper shape of the cell's family, at the
// cell's sizes. Empty if the solver cannot make them.
std::string OtherShapes(const Design& design, const v1::Cell& cell);

}  // namespace fairsweep::findings
