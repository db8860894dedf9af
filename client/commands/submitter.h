#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/session/session.h"
#include "fairsweep/v1/provenance.pb.h"

namespace fairsweep {

// What only the submitter's machine knows of a sweep's code.

// Gives `spec` the path of its file, the git commit of that file's folder, and its
// `mentioned_paths`.
void NoteOrigin(const std::filesystem::path& sweep_file, v1::SweepSpec& spec);

// The shipped files that are here, and no longer as they were submitted.
std::vector<std::string> ChangedFiles(const v1::SweepSpec& spec);

// Both give nothing for a named server, or a sweep with no command. The stack must have been
// started.

// The surroundings of this process. With `keep` they get a private copy, for the worker to find.
absl::StatusOr<v1::LocalSurroundings> PresentSurroundings(const Session& session,
                                                          const v1::SweepSpec& spec, bool keep);
// Those that the sweep's next runs would have, or with `todays_modules` would have without their
// snapshot. FailedPrecondition: its private copy is gone.
absl::StatusOr<v1::LocalSurroundings> KeptSurroundings(const Session& session,
                                                       const v1::GetSweepResponse& sweep,
                                                       bool todays_modules = false);

// For one that no sweep has taken. Does nothing for an empty key.
void RemovePrivateCopy(const std::string& key);

}  // namespace fairsweep
