#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "client/input/node.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The FILE of an architecture's `embedding: {frozen: FILE}`, or null.
const Node* FindFrozenEmbedding(const Node& architecture);

// Reads all of a sweep file that takes no other file to read. It checks the structure, and leaves
// the names and values of settings to the planner. Errors come from ErrorAt.
absl::StatusOr<v1::SweepSpec> ReadSpec(const Node& root, std::string_view default_name);

}  // namespace fairsweep
