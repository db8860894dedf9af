#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "client/input/document.h"

namespace fairsweep {

// Whether a document is a sweep file of Weights & Biases.
bool IsWandbSweep(const Node& root);

// The text of a sweep file at `target` that does what the W&B one at `source` does, with comments
// on what has no equal. Errors are InvalidArgument, and read "FILE:LINE: cause".
absl::StatusOr<std::string> ConvertWandbSweep(const std::filesystem::path& source,
                                              const std::filesystem::path& target);

}  // namespace fairsweep
