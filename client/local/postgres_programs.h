#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "common/process/process.h"

namespace fairsweep {

// The folder of `initdb` and `postgres`: FAIRSWEEP_POSTGRES_BIN if it is set; or else the first
// that has both of the one that `./dev install` made, the running program's, the build's tools and
// the entries of PATH.
absl::StatusOr<std::filesystem::path> FindPostgresPrograms();

// Keeps the user's PG* variables, which PostgreSQL and libpq obey, from `command`.
void DropPostgresVariables(Command& command);

}  // namespace fairsweep
