#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "common/surroundings/fingerprinter.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/children/keeper.h"
#include "worker/daemon/storage/attempt_folder.h"
#include "worker/daemon/storage/data_cache.h"
#include "worker/daemon/worker_config.h"

namespace fairsweep {

// Looks at what one attempt's command runs in, before it starts and after it has ended.
class CommandSurroundings {
 public:
  // `run` is as the assignment has it, and its shipped files are in `folder`.
  CommandSurroundings(const WorkerConfig& config, const v1::Assignment& assignment,
                      const nlohmann::json& run, const AttemptFolder& folder,
                      std::shared_ptr<Pythons> pythons);

  // Tells the server what it finds, and asks whether to go on. Waits out an outage, unless stopped.
  absl::StatusOr<v1::BeginCommandResponse> Begin(const Connection& connection,
                                                 const std::string& worker_id,
                                                 const std::stop_token& stop);

  // The rest are for a command that may go on.

  // Those that it inherits: its submitter's on the local stack, and otherwise the worker's.
  const Variables& variables() const { return site_.variables; }
  const v1::Surroundings& found() const { return fingerprinter_->found(); }
  // The folders to put first on its PYTHONPATH, joined as there. Empty off the local stack.
  const std::string& hooks() const { return hooks_; }
  // As in Fingerprinter.
  const std::multimap<std::string, std::string>& writable() const {
    return fingerprinter_->writable();
  }

  // Adds to `ending` what has changed since Begin.
  void End(v1::AttemptEnding& ending);

 private:
  LocalHome home_;
  const v1::Assignment& assignment_;
  Invocation invocation_;
  Site site_;
  std::optional<Fingerprinter> fingerprinter_;
  std::filesystem::path opened_;
  std::string hooks_;
};

// Both throw if `run` has not the shape that the planner gives it.

// Copies a command's shipped files into the attempt's folder, and returns the one to run in.
absl::StatusOr<std::filesystem::path> UnpackFiles(const nlohmann::ordered_json& run,
                                                  const AttemptFolder& folder,
                                                  const DataCache& cache,
                                                  const std::stop_token& stop);

// Gives the command data of its own and its run as a file, and says how to start it. `run` is
// complete, as the trainer would get it.
absl::StatusOr<KeeperRequest> SetUpCommand(nlohmann::ordered_json run, const AttemptFolder& folder,
                                           const CommandSurroundings& surroundings);

}  // namespace fairsweep
