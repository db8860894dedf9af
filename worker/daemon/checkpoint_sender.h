#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>

#include "worker/daemon/attempt_folder.h"
#include "worker/daemon/outbox.h"
#include "worker/daemon/storage.h"

namespace fairsweep {

// Uploads a running attempt's checkpoints in the background, and posts them to the outbox. One is
// on its way and at most one waits, besides that of `stage_one_step`, so a slow server costs
// neither training time nor much disk. The destructor gives up, and leaves in the folder what has
// not been acknowledged.
class CheckpointSender {
 public:
  CheckpointSender(Storage storage, int64_t attempt_id, std::optional<int64_t> stage_one_step,
                   AttemptFolder folder, Outbox& outbox)
      : storage_(std::move(storage)),
        attempt_id_(attempt_id),
        stage_one_step_(stage_one_step),
        folder_(std::move(folder)),
        outbox_(&outbox) {}

  // For a checkpoint that the folder has taken, once the points before it are in the outbox. It
  // supersedes one that is waiting, unless that ends stage one. Call it from one thread.
  void Offer(int64_t step);

 private:
  void Send(const std::stop_token& stop);
  std::optional<int64_t> AwaitOffer(const std::stop_token& stop);
  bool HasOffer();

  const Storage storage_;
  const int64_t attempt_id_;
  const std::optional<int64_t> stage_one_step_;
  const AttemptFolder folder_;
  Outbox* const outbox_;

  std::mutex mutex_;
  std::condition_variable_any offered_;
  std::deque<int64_t> waiting_;  // Guarded by mutex_. The oldest first.
  std::jthread thread_;          // Started by the first offer: short runs make none.
};

}  // namespace fairsweep
