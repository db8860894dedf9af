#include "client/local/postgres.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/local/daemon.h"
#include "client/local/folders.h"
#include "client/local/postgres_programs.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/process/wait.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// With no TCP listener, the port only names the socket.
constexpr std::string_view kPort = "5432";
constexpr std::string_view kSocketName = ".s.PGSQL.5432";
constexpr std::string_view kUser = "fairsweep";
constexpr std::string_view kUnfinishedPrefix = "initdb-";

Command PostgresCommand(const Unprivileged& user, const std::vector<std::string>& arguments) {
  Command command = {
      .arguments = user.wrapper, .environment = {{"LC_ALL", "C"}, {"TZ", "UTC"}}, .folder = "/"};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  DropPostgresVariables(command);
  return command;
}

// Works in a scratch folder and renames it, so that `data` is whole if it exists. The scratch name
// is new each time because the initdb of an interrupted command may still be writing.
absl::Status CreateCluster(const fs::path& programs, const Unprivileged& user,
                           const fs::path& data) {
  const fs::path folder = data.parent_path();
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().filename().native().starts_with(kUnfinishedPrefix)) {
      fs::remove_all(entry, error);
    }
  }
  const fs::path scratch = folder / absl::StrCat(kUnfinishedPrefix, RandomId());
  // Trust is safe because only this user can reach the socket.
  ASSIGN_OR_RETURN(
      const ProcessResult result,
      RunToCompletion(PostgresCommand(user, {programs / "initdb", "--pgdata", scratch, "--username",
                                             std::string(kUser), "--encoding=UTF8", "--no-locale",
                                             "--auth-local=trust", "--auth-host=reject"}),
                      absl::Minutes(10)));
  if (!result.status.ok()) {
    return absl::FailedPreconditionError(absl::StrCat("initdb ", result.status.Describe(), ":\n",
                                                      absl::StripAsciiWhitespace(result.err)));
  }
  fs::rename(scratch, data, error);
  if (error) return absl::ErrnoToStatus(error.value(), "cannot create " + data.string());
  fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).get());
  return absl::OkStatus();
}

}  // namespace

Postgres::Postgres(const fs::path& folder)
    : folder_(CanonicalPath(folder)), daemon_("postgres", folder_) {}

absl::Status Postgres::Start() const {
  const fs::path data = folder_ / "data";
  const fs::path sockets = SocketFolder(folder_);
  // The last line of this file is the server's state; pg_ctl reads it in the same way.
  const auto is_ready = [&] {
    return absl::StrContains(ReadFile(data / "postmaster.pid").value_or(""), "\nready");
  };
  std::error_code ignored;
  if (daemon_.AwaitReady(is_ready) && fs::exists(sockets / kSocketName, ignored)) {
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(Stop());

  ASSIGN_OR_RETURN(const fs::path programs, FindPostgresPrograms());
  RETURN_IF_ERROR(MakePrivateFolder(folder_));
  ASSIGN_OR_RETURN(const Unprivileged user, FindUnprivileged(programs / "postgres", folder_));
  if (!fs::exists(data, ignored)) RETURN_IF_ERROR(CreateCluster(programs, user, data));
  RETURN_IF_ERROR(HandOver(data, user.owner));
  RETURN_IF_ERROR(MakePrivateFolder(sockets));

  // After a crash PostgreSQL would take any process with the pid in these files for its
  // predecessor. Its other guard stays: it refuses to start while the old server's backends hold
  // their shared memory, which they do for a moment after that server is killed.
  fs::remove(data / "postmaster.pid", ignored);
  fs::remove(sockets / absl::StrCat(kSocketName, ".lock"), ignored);
  const Command command = PostgresCommand(user, {programs / "postgres", "-D", data, "-k", sockets,
                                                 "-p", std::string(kPort), "--listen_addresses="});
  absl::Status status;
  PollUntil(
      [&] {
        status = daemon_.Start(command, is_ready);
        return !absl::StrContains(status.message(), "pre-existing shared memory block");
      },
      absl::Seconds(10));
  if (!status.ok()) Stop().IgnoreError();
  return status;
}

absl::Status Postgres::Stop() const {
  // SIGINT is the "fast" shutdown. SIGTERM would wait for every client to leave.
  RETURN_IF_ERROR(daemon_.Stop(SIGINT));
  rmdir(SocketFolder(folder_).c_str());
  return absl::OkStatus();
}

std::string Postgres::ConnectionString() const {
  return absl::StrCat("host=", SocketFolder(folder_).string(), " port=", kPort, " user=", kUser,
                      " dbname=postgres");
}

}  // namespace fairsweep
