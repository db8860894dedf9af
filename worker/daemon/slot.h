#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/data_cache.h"
#include "worker/daemon/outbox.h"
#include "worker/daemon/trainer.h"

namespace fairsweep {

// Carries out attempts on one device, one after another. Not thread-safe.
class Slot {
 public:
  // `device` is "cpu" or "cuda:N".
  Slot(std::string device, std::filesystem::path trainer, const DataCache& cache, Outbox& outbox)
      : device_(std::move(device)),
        trainer_(std::move(trainer)),
        cache_(&cache),
        outbox_(&outbox) {}

  // Fetches the data, trains, and leaves the metrics, the log and the ending in the outbox. Returns
  // the ending's state, or CANCELLED, with no ending left, if a stop came first.
  v1::AttemptState Run(const v1::Assignment& assignment, const std::stop_token& stop);

 private:
  // Adds what only this machine knows: the device and the data's paths.
  absl::StatusOr<std::string> CompleteRun(const std::string& run_json,
                                          const std::stop_token& stop) const;

  std::string device_;
  Trainer trainer_;
  const DataCache* cache_;
  Outbox* outbox_;
};

}  // namespace fairsweep
