#pragma once

#include <optional>

#include "fairsweep/v1/sweep_spec.pb.h"
#include "server/verdicts/statistics.h"

namespace fairsweep {

// What two cells' seeds could show, taking their observed deviations as the true ones. Both need
// WelchTest::IsPossible(a, b). `level` is the alpha left to this pair after every correction; the
// two-sigma rule ignores it.

// The smallest true gap that the rule would call real four times out of five.
double DetectableGap(const Sample& a, const Sample& b, v1::Rule rule, double level);

// The seeds per cell at which the observed gap would be detectable, or be shown to lie within the
// margin; unset if that is over 1,000.
std::optional<int> SeedsToSettle(const Sample& a, const Sample& b, v1::Rule rule, double level,
                                 std::optional<double> margin = std::nullopt);

}  // namespace fairsweep
