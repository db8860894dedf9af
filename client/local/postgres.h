#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "client/local/daemon.h"

namespace fairsweep {

// A private PostgreSQL, which listens only on a Unix socket that no other user can reach. It works
// as root too, and ignores the PG* variables and the locale.
//
// This is only a handle: the database runs detached, outlives the object, and is found again by any
// handle to the same folder. Callers keep Start and Stop on one folder from overlapping.
class Postgres {
 public:
  // `folder` holds the data and the log. Start creates it.
  explicit Postgres(const std::filesystem::path& folder);

  // Creates the database if it is the first time, starts it unless it runs, and returns once it
  // accepts connections. An error shows the end of the log.
  absl::Status Start() const;

  // Ends open connections, shuts down cleanly and waits. Does nothing if it is not running.
  absl::Status Stop() const;

  // For libpq, as a superuser who may create more databases: append " dbname=NAME" to reach one.
  // It stays the same across restarts.
  std::string ConnectionString() const;

  // Nothing if it is not running.
  std::optional<pid_t> Pid() const { return daemon_.Pid(); }

  std::filesystem::path log_file() const { return daemon_.log_file(); }

  const Daemon& daemon() const { return daemon_; }

 private:
  std::filesystem::path folder_;
  Daemon daemon_;
};

}  // namespace fairsweep
