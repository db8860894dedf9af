#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/local/daemon.h"
#include "client/local/postgres.h"
#include "common/rpc/connection.h"
#include "common/rpc/shared_folder.h"
#include "fairsweep/v1/cli.pb.h"

namespace fairsweep {

// Settings of the local worker. One that is left out keeps the value that it last started with.
struct StackOptions {
  // For each device.
  std::optional<int> slots;
  // "auto", "cpu", "cuda" or "cuda:N".
  std::optional<std::string> device;
  // As SharedFolder::path gives it. The server uses it too.
  std::optional<std::filesystem::path> shared;
};

// A private PostgreSQL, a server and a worker on this machine, with all their files in one folder.
// They run detached, and this is only a handle. Any number of threads and processes may use the
// same home at once.
class LocalStack {
 public:
  // In FAIRSWEEP_HOME, or else in the XDG data folder.
  static absl::StatusOr<LocalStack> FromEnvironment();

  // `programs` holds fairsweep-server and fairsweep-worker; if empty, the running program's folder.
  explicit LocalStack(const std::filesystem::path& home,
                      const std::filesystem::path& programs = {});

  const std::filesystem::path& home() const { return home_; }

  // Says what to install if a program that the stack needs is missing.
  absl::Status CheckInstalled() const;

  // Starts whatever is not running or has been rebuilt, and restarts the worker if `options` differ
  // from its own. Quick when there is nothing to do. On an error, which shows the end of the failed
  // program's log, what this call started is stopped again. InvalidArgument: the worker refused
  // `options`.
  absl::StatusOr<v1::StackStatus> Up(const StackOptions& options = {}) const;

  // As Up, but only if a program has crashed. Returns the names of those that had.
  absl::StatusOr<std::vector<std::string>> Revive() const;

  // Starts PostgreSQL alone, so that a new home's database stays empty for a restore.
  absl::StatusOr<v1::StackStatus> StartDatabase() const;

  // Stops the worker, the server and PostgreSQL, and waits for them. The data stays.
  absl::StatusOr<v1::StackStatus> Down() const;

  // Starts and creates nothing.
  absl::StatusOr<v1::StackStatus> Status() const;

  // A connection to the server, with the stack's token. It goes through a socket in a private
  // folder, since any user could take the server's port while it is down. Starts nothing:
  // Unavailable unless the server is running.
  absl::StatusOr<Connection> Connect() const;

  // The shared folder that it was last given, or else its own. Starts nothing.
  absl::StatusOr<SharedFolder> Shared() const;

  // What keeps the stack from storing work, such as a full disk.
  std::vector<std::string> Troubles() const;

 private:
  std::filesystem::path lock_file() const { return home_ / "lock"; }
  std::filesystem::path token_file() const { return home_ / "token"; }
  std::filesystem::path shared_record() const { return home_ / "shared-folder"; }
  std::filesystem::path socket() const;

  std::filesystem::path SharedPath() const;
  absl::Status StartAll(const StackOptions& options) const;
  // Stops the programs that use another.
  absl::Status ChangeShared(const std::filesystem::path& folder) const;

  // Returns whether it had to be started.
  absl::StatusOr<bool> EnsureServer() const;
  absl::Status EnsureWorker(const StackOptions& asked) const;

  std::filesystem::path home_;
  std::filesystem::path programs_;
  Postgres postgres_;
  Service server_;
  Service worker_;
};

}  // namespace fairsweep
