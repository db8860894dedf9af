#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace fairsweep {

// A commented first sweep for the file or folder `corpus`, written so that it works from
// `sweep_file`. InvalidArgument: the corpus cannot be read, or is too short to train on.
absl::StatusOr<std::string> StarterSweep(const std::filesystem::path& corpus,
                                         const std::filesystem::path& sweep_file);

}  // namespace fairsweep
