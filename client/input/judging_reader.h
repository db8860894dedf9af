#pragma once

#include "absl/status/statusor.h"
#include "client/input/node.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Reads `metric`, `goal`, `compare` and the rule's keys from the top of a sweep file. Errors come
// from ErrorAt.
absl::StatusOr<v1::Judging> ReadJudging(const Node& root);

}  // namespace fairsweep
