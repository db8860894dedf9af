#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/architecture.h"

namespace fairsweep {

// Checks an entry that is the user's own program. Errors are SpecErrors.
absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveCommand(const v1::Architecture& entry,
                                                                 const v1::SweepSpec& spec,
                                                                 std::vector<std::string>& notes);

// The part of a command's config that is its code: its arguments, files and `environment`.
nlohmann::json CodeOf(const v1::Architecture& entry, const v1::SweepSpec& spec);

// Checks `environment`, `ignore` and where the spec came from. Errors are SpecErrors.
absl::Status CheckSurroundings(const v1::SweepSpec& spec, std::vector<std::string>& notes);

// Braces that hold a name but no key of the run reach the command as they are, which is seldom
// meant.
void NoteUnknownPlaceholders(const std::string& entry, const nlohmann::json& config,
                             std::vector<std::string>& notes);

// Which kinds of architecture a spec has.
bool HasCommand(const v1::SweepSpec& spec);
bool HasBuiltIn(const v1::SweepSpec& spec);

}  // namespace fairsweep
