#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/claims.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// What a stored sweep's verdicts judge. Bracketing adds cells, so it follows from those of today.
inline absl::StatusOr<std::vector<Comparison>> ComparisonsOf(const Evidence& evidence) {
  std::vector<std::string> notes;  // The submitter has seen them.
  return ResolveClaims(evidence.spec, evidence.cells, notes);
}

}  // namespace fairsweep
