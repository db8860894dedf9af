#include "client/local/postgres_programs.h"

#include <unistd.h>

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/local/folders.h"
#include "common/base/files.h"
#include "common/process/environment.h"

namespace fairsweep {
namespace {

bool HasPostgres(const std::filesystem::path& folder) {
  return !folder.empty() && access((folder / "initdb").c_str(), X_OK) == 0 &&
         access((folder / "postgres").c_str(), X_OK) == 0;
}

}  // namespace

absl::StatusOr<std::filesystem::path> FindPostgresPrograms() {
  if (const auto folder = GetVariable("FAIRSWEEP_POSTGRES_BIN")) {
    if (HasPostgres(*folder)) return CanonicalPath(*folder);
    return absl::FailedPreconditionError(
        absl::StrCat("FAIRSWEEP_POSTGRES_BIN is ", *folder, ", which lacks initdb or postgres"));
  }
  std::vector<std::string> folders = absl::StrSplit(GetVariable("PATH").value_or(""), ':');
  folders.insert(folders.begin(), {(ProgramFolder() / "../lib/fairsweep/postgres").string(),
                                   ProgramFolder().string(), FAIRSWEEP_TOOLS_DIR});
  for (const std::string& folder : folders) {
    if (HasPostgres(folder)) return CanonicalPath(folder);
  }
  return absl::FailedPreconditionError(
      "the local stack needs PostgreSQL, which was not found. Install the conda package "
      "`postgresql`, or set FAIRSWEEP_POSTGRES_BIN to the folder of initdb and postgres.");
}

void DropPostgresVariables(Command& command) {
  for (const auto& [name, value] : Environment()) {
    if (name.starts_with("PG")) command.environment[name] = std::nullopt;
  }
}

}  // namespace fairsweep
