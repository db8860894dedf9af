#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/architecture.h"

namespace fairsweep {

// Checks an entry against its built-in family and the resolved data. Errors are SpecErrors.
absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveBuiltIn(const v1::Architecture& entry,
                                                                 const v1::Data& data,
                                                                 std::vector<std::string>& notes);

}  // namespace fairsweep
