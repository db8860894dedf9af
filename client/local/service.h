#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/local/daemon.h"

namespace fairsweep {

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
