#include "client/local/postgres_programs.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/strings/ascii.h"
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

// The user "nobody", who also has the entry in /etc/passwd that initdb insists on.
constexpr uid_t kNobody = 65534;

// Root, under another number in a user namespace.
Unprivileged InUserNamespace() {
  return {.wrapper = {"unshare", "--user", absl::StrCat("--map-user=", kNobody),
                      absl::StrCat("--map-group=", kNobody), "--"},
          .owner = 0};
}

// For containers, which forbid namespaces. The program and its files may lie under /root, so it
// keeps the right to pass file permissions; the secure bit makes access(2) honour that too.
Unprivileged AsNobody() {
  return {
      .wrapper = {"setpriv", absl::StrCat("--reuid=", kNobody), absl::StrCat("--regid=", kNobody),
                  "--clear-groups", "--securebits=+no_setuid_fixup", "--inh-caps=+dac_override",
                  "--ambient-caps=+dac_override", "--"},
      .owner = kNobody};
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

absl::StatusOr<Unprivileged> FindUnprivileged(const std::filesystem::path& program,
                                              const std::filesystem::path& folder) {
  if (geteuid() != 0) return Unprivileged{.owner = geteuid()};
  std::string reasons;
  for (const Unprivileged& way : {InUserNamespace(), AsNobody()}) {
    Command probe = {.arguments = way.wrapper, .folder = "/"};
    probe.arguments.insert(probe.arguments.end(), {"test", "-x", program, "-a", "-w", folder});
    const absl::StatusOr<ProcessResult> result = RunToCompletion(probe);
    if (result.ok() && result->status.ok()) return way;
    std::string_view reason =
        result.ok() ? absl::StripAsciiWhitespace(result->err) : result.status().message();
    if (reason.empty()) reason = "the program or its folder is out of reach";
    absl::StrAppend(&reasons, "\n  with ", way.wrapper.front(), ": ", reason);
  }
  return absl::FailedPreconditionError(
      absl::StrCat(program.string(),
                   " refuses to run as root, and root cannot be dropped here. Install util-linux, "
                   "or run as another user.",
                   reasons));
}

absl::Status HandOver(const std::filesystem::path& folder, uid_t owner) {
  struct stat status{};
  if (stat(folder.c_str(), &status) == 0 && status.st_uid == owner) return absl::OkStatus();
  constexpr auto kSameGroup = static_cast<gid_t>(-1);
  const std::string failure = "cannot change the owner of " + folder.string();
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    if (lchown(entry->path().c_str(), owner, kSameGroup) != 0) {
      return absl::ErrnoToStatus(errno, failure);
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), failure);
  // The folder comes last, so that an interrupted change is made again.
  if (chown(folder.c_str(), owner, kSameGroup) != 0) return absl::ErrnoToStatus(errno, failure);
  return absl::OkStatus();
}

}  // namespace fairsweep
