#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "client/input/node.h"

namespace fairsweep {

// Reads the one YAML or JSON document in a file's bytes, in any encoding that DecodeText knows.
// Errors come from ErrorAt.
absl::StatusOr<Node> ParseDocument(std::string bytes);

}  // namespace fairsweep
