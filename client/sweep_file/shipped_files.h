#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "client/data/staging.h"
#include "client/input/node.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Gives `architecture` the files that travel with its command, by their paths from `folder`: those
// that `files` lists in its `node`, and those that its arguments name. Errors come from ErrorAt.
absl::Status ShipFiles(const Node& node, const std::filesystem::path& folder,
                       data::Staging& staging, v1::Architecture& architecture);

}  // namespace fairsweep
