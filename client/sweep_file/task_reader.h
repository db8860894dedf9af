#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "client/data/classification.h"
#include "client/input/node.h"

namespace fairsweep {

// A sweep file's `task`, and the keys that go with it at the top or under `data`. Nothing for
// language modelling. Errors come from ErrorAt.
absl::StatusOr<std::optional<data::ClassificationTask>> ReadTask(const Node& root);

}  // namespace fairsweep
