#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/process/process.h"

namespace fairsweep {

// The folder of `initdb` and `postgres`: FAIRSWEEP_POSTGRES_BIN if it is set; or else the first
// that has both of the one that `./dev install` made, the running program's, the build's tools and
// the entries of PATH.
absl::StatusOr<std::filesystem::path> FindPostgresPrograms();

// Keeps the user's PG* variables, which PostgreSQL and libpq obey, from `command`.
void DropPostgresVariables(Command& command);

// A way to run a program that refuses to be root.
struct Unprivileged {
  // Goes before the program's arguments. The program keeps the wrapper's pid.
  std::vector<std::string> wrapper;
  // Whom files must belong to for the program to see them as its own.
  uid_t owner = 0;
};

// For any user but root, no wrapper. For root, the first way that works on this machine and leaves
// `program` and `folder` within reach.
absl::StatusOr<Unprivileged> FindUnprivileged(const std::filesystem::path& program,
                                              const std::filesystem::path& folder);

// Gives a folder and its content to `owner`, unless the folder is theirs already.
absl::Status HandOver(const std::filesystem::path& folder, uid_t owner);

}  // namespace fairsweep
