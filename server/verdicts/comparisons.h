#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// What a stored sweep's verdicts judge. Bracketing adds cells, so it follows from those of today.
// It also marks in `evidence` the losses that blew up and stayed finite, as diverged: those a
// million times above both 1 and the lowest that they are compared with.
absl::StatusOr<std::vector<Comparison>> PrepareComparisons(Evidence& evidence);

}  // namespace fairsweep
