#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/draft.h"
#include "client/input/document.h"

namespace fairsweep::importer {

// A sweep file, as far as it says what is compared and how.
struct ClaimsFile {
  // For finding the line of a SpecError.
  Node root;
  // Its `judging`, `seeds` and `best_of`.
  v1::SweepSpec spec;
  // Those that claims are judged or picked on, each once.
  std::vector<std::string> metrics;
};

// Errors are InvalidArgument and name the file.
absl::StatusOr<ClaimsFile> ReadClaimsFile(const std::filesystem::path& path);

// Gives the draft the claims and the rule, and leaves the file as it was understood. Errors come
// from ErrorAt.
absl::Status ApplyClaims(ClaimsFile& file, Draft& draft);

// What of `judging` holds for this metric: not the goal or the units of another.
v1::Judging JudgingOf(const std::string& metric, v1::Judging judging);

// As the flags say, or else `judging`, or else its metric's name. Unspecified if none does.
v1::Goal GoalOf(const v1::Judging& judging, const Options& options);

}  // namespace fairsweep::importer
