#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace fairsweep {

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
