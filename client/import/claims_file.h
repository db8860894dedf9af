#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/draft.h"
#include "client/input/node.h"

namespace fairsweep::importer {

// A sweep file, as far as it says what is compared and how.
struct ClaimsFile {
  // For finding the line of a SpecError.
  Node root;
  // Those that claims name as their own, each once.
  std::vector<std::string> metrics;
};

// Errors are InvalidArgument and name the file.
absl::StatusOr<ClaimsFile> ReadClaimsFile(const std::filesystem::path& path);

// Gives the draft the claims and the rule, and leaves the file as it was understood. Errors come
// from ErrorAt.
absl::Status ApplyClaims(ClaimsFile& file, Draft& draft);

}  // namespace fairsweep::importer
