#pragma once

#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "common/surroundings/python.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/children/command_runner.h"
#include "worker/daemon/children/function_hosts.h"
#include "worker/daemon/children/supervision.h"
#include "worker/daemon/link/outbox.h"
#include "worker/daemon/slots/attempt_log.h"
#include "worker/daemon/slots/ending.h"
#include "worker/daemon/storage/attempt_folder.h"
#include "worker/daemon/storage/data_cache.h"
#include "worker/daemon/storage/storage.h"
#include "worker/daemon/worker_config.h"
#include "worker/daemon/worker_metrics.h"

namespace fairsweep {

// Carries out attempts on one device, one after another. Not thread-safe.
class Slot {
 public:
  // `config` outlives it.
  Slot(const Connection& connection, std::string worker_id, const WorkerConfig& config, int index,
       Outbox& outbox, WorkerMetrics& metrics)
      : storage_(connection, config.shared),
        worker_id_(std::move(worker_id)),
        config_(config),
        device_(config.slots[index].id),
        trainer_(config.trainer),
        cache_(config.cache, connection, config.shared),
        outbox_(&outbox),
        metrics_(&metrics) {}

  // Fetches the data and trains. The metrics, the log and checkpoints go to the outbox as they
  // come; the weights, and a checkpoint that is not yet sent, stay in the folder. Returns the
  // ending, for the caller to post, or nothing if the attempt was cancelled or not needed.
  std::optional<v1::AttemptEnding> Run(const v1::Assignment& assignment,
                                       const AttemptFolder& folder, const AttemptControl& control);

  // Set if the last attempt was a command's, whose exit alone says that it has finished.
  std::optional<std::chrono::steady_clock::time_point> exited_at() const { return exited_at_; }

 private:
  // Adds what only this machine knows: the device, and the paths of the data and the checkpoints.
  absl::Status CompleteRun(nlohmann::ordered_json& run, const v1::Assignment& assignment,
                           const AttemptFolder& folder, const std::stop_token& stop) const;
  v1::AttemptEnding Train(const v1::Assignment& assignment, const AttemptFolder& folder,
                          const AttemptControl& control, AttemptLog& log);

  // Gives the run to the trainer, or starts its command. An error means that it could not begin.
  absl::StatusOr<v1::AttemptEnding> Execute(const v1::Assignment& assignment,
                                            const AttemptFolder& folder,
                                            const RunListener& listener,
                                            const AttemptControl& control);
  absl::StatusOr<v1::AttemptEnding> ExecuteCommand(nlohmann::ordered_json run,
                                                   v1::Assignment assignment,
                                                   const AttemptFolder& folder,
                                                   const RunListener& listener,
                                                   AttemptControl control);

  Storage storage_;
  std::string worker_id_;
  const WorkerConfig& config_;
  std::string device_;
  Trainer trainer_;
  KeptCommand commands_;
  FunctionHosts hosts_;
  std::shared_ptr<Pythons> pythons_ = std::make_shared<Pythons>();
  std::string generation_;  // Of the last command.
  DataCache cache_;
  Outbox* outbox_;
  WorkerMetrics* metrics_;
  std::optional<std::chrono::steady_clock::time_point> exited_at_;
};

}  // namespace fairsweep
