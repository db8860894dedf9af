#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "common/process/process.h"

namespace fairsweep {

// The folder of `initdb` and `postgres`: FAIRSWEEP_POSTGRES_BIN if it is set; or else the running
// program's folder, the build's tools or an entry of PATH, whichever first has both.
absl::StatusOr<std::filesystem::path> FindPostgresPrograms();

// Keeps the user's PG* variables, which PostgreSQL and libpq obey, from `command`.
void DropPostgresVariables(Command& command);

}  // namespace fairsweep
