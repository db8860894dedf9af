#pragma once

#include <chrono>
#include <filesystem>
#include <list>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "worker/daemon/children/command_runner.h"
#include "worker/daemon/storage/attempt_folder.h"

namespace fairsweep {

// One slot's hosts. A host is a function's command that outlasts its first attempt: it has loaded
// the function's modules, and forks each run. client/python/src/fairsweep/_runner/host.py is the
// other end. One that cannot fork safely runs its first attempt as any command does.
//
// Each run has a new folder at one path, since the modules may have noted theirs. Not thread-safe.
class FunctionHosts {
 public:
  // Puts the run's shipped files under a new folder, and returns the one to run in.
  using Unpack = absl::FunctionRef<absl::StatusOr<std::filesystem::path>(const AttemptFolder&)>;

  // `code` is all that decides what would be loaded, beside the attempt's request. Afterwards the
  // run's folder is `folder.work()`.
  absl::StatusOr<v1::AttemptEnding> Run(CommandAttempt attempt, const std::string& code,
                                        const AttemptFolder& folder, Unpack unpack,
                                        const RunListener& listener, const AttemptControl& control);

 private:
  struct OwnedFolder : AttemptFolder {
    explicit OwnedFolder(AttemptFolder folder) : AttemptFolder(std::move(folder)) {}
    OwnedFolder(const OwnedFolder&) = delete;
    OwnedFolder& operator=(const OwnedFolder&) = delete;
    ~OwnedFolder() { Remove(); }
  };
  struct Host {
    Host(std::string key, AttemptFolder folder) : key(std::move(key)), folder(std::move(folder)) {}

    std::string key;
    OwnedFolder folder;
    KeptCommand command;
    std::chrono::steady_clock::time_point idle_since;
  };

  std::list<Host> hosts_;  // The one that was used last comes first.
};

}  // namespace fairsweep
