// Remedies that use the size solver, in the keys that each family takes.
#pragma once

#include <string>

#include "server/findings/design.h"

namespace fairsweep::findings {

// A sentence that says how to bring both cells' architectures to the size of `baseline`.
std::string MatchSizes(const Design& design, const v1::Cell& candidate, const v1::Cell& baseline);

// An entry for `architectures` with a shallower and a deeper shape of the cell's family, at the
// cell's sizes. Empty if the solver cannot make them.
std::string OtherShapes(const Design& design, const v1::Cell& cell);

}  // namespace fairsweep::findings
