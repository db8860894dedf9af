#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/process/process.h"

namespace fairsweep {

// A handle to a detached program, which any later process finds again through a record on disk.
// Callers keep Start and Stop on one record from overlapping.
class Daemon {
 public:
  // The record and the log are NAME.pid and NAME.log in `folder`, which Start makes private.
  Daemon(std::string name, std::filesystem::path folder);

  const std::string& name() const { return name_; }
  std::filesystem::path log_file() const { return folder_ / (name_ + ".log"); }

  // Nothing unless the very process that was started still runs: not a zombie, nor another process
  // that has been given its pid.
  std::optional<pid_t> Pid() const;

  // Whether it has ended, and not through Stop.
  bool HasCrashed() const;

  // Whether it runs, and was started with these arguments after the program's own path.
  bool RunsWith(const std::vector<std::string>& arguments) const;

  // Whether its program has been rebuilt, replaced or removed since it was started.
  bool IsOutdated() const;

  // Starts `command` in the root folder with its output in the log, and waits until `is_ready`.
  // Otherwise no process is left, and the error shows the end of the log; it is InvalidArgument if
  // the program exited with status 2.
  absl::Status Start(Command command, absl::FunctionRef<bool()> is_ready) const;

  // Whether it runs and is ready. Waits for one that is still starting, as it may be if the command
  // that started it was interrupted.
  bool AwaitReady(absl::FunctionRef<bool()> is_ready) const;

  // Sends `signal` and waits for the end, by force if it takes too long.
  absl::Status Stop(int signal) const;

 private:
  std::filesystem::path record_file() const { return folder_ / (name_ + ".pid"); }
  std::vector<std::string> ReadRecord() const;
  void RemoveRecord() const;

  std::string name_;
  std::filesystem::path folder_;
};

// The local server or worker: a daemon that says where it serves in a ready file, as
// common/service/lifecycle.h describes. Callers keep Ensure and Stop from overlapping.
class Service {
 public:
  struct Endpoints {
    std::string address;
    std::string metrics_url;
    std::string socket;
  };

  Service(const std::string& name, const std::filesystem::path& folder);

  const Daemon& daemon() const { return daemon_; }

  // Nothing unless it is running and ready.
  std::optional<Endpoints> Find() const;

  // Whether it runs and is ready. Waits for one that is still starting.
  bool AwaitReady() const;

  // Leaves it running and ready with these arguments, of which the first is the program. Returns
  // whether it had to be started.
  absl::StatusOr<bool> Ensure(std::vector<std::string> arguments) const;

  absl::Status Stop() const;

 private:
  Daemon daemon_;
  std::filesystem::path ready_file_;
};

}  // namespace fairsweep
