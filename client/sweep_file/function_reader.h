#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "client/data/staging.h"
#include "client/input/document.h"
#include "client/sweep_file/python_source.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Makes `architecture` the command that calls a `function`, with the runner among its files, and
// returns the user's own that it needs. `folder` is the sweep file's. Errors have no place yet.
absl::StatusOr<FilesToShip> ReadFunction(const Node& function, const std::filesystem::path& folder,
                                         data::Staging& staging, v1::Architecture& architecture);

}  // namespace fairsweep
