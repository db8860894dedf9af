#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Which way of the metric is better. Unspecified if its name does not tell.
v1::Goal NaturalGoal(const std::string& metric);

// Checks the metrics against what the spec's architectures report, and the rule's keys, and fills
// in their defaults. A claim keeps `metric` and `goal` only if its metric is not the sweep's.
// Errors are SpecErrors.
absl::StatusOr<v1::Judging> ResolveJudging(const v1::SweepSpec& spec,
                                           std::vector<std::string>& notes);

// The same for results from elsewhere, whose metrics may have any names. The sweep's is minimized
// unless its goal says otherwise.
absl::StatusOr<v1::Judging> ResolveRule(v1::Judging judging);

}  // namespace fairsweep
