#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>

#include "common/rpc/connection.h"
#include "worker/daemon/attempt_folder.h"
#include "worker/daemon/outbox.h"

namespace fairsweep {

// Uploads a running attempt's checkpoints in the background, and posts them to the outbox. One is
// on its way and at most one waits, so a slow server costs neither training time nor much disk.
// The destructor gives up, and leaves in the folder what has not been acknowledged.
class CheckpointSender {
 public:
  CheckpointSender(Connection connection, int64_t attempt_id, AttemptFolder folder, Outbox& outbox)
      : connection_(std::move(connection)),
        attempt_id_(attempt_id),
        folder_(std::move(folder)),
        outbox_(&outbox) {}

  // For a checkpoint that the folder has taken, once the points before it are in the outbox. It
  // supersedes one that is waiting. Call it from one thread.
  void Offer(int64_t step);

 private:
  void Send(const std::stop_token& stop);
  std::optional<int64_t> AwaitOffer(const std::stop_token& stop);
  bool HasOffer();

  const Connection connection_;
  const int64_t attempt_id_;
  const AttemptFolder folder_;
  Outbox* const outbox_;

  std::mutex mutex_;
  std::condition_variable_any offered_;
  std::optional<int64_t> waiting_;  // Guarded by mutex_.
  std::jthread thread_;             // Started by the first offer: short runs make none.
};

}  // namespace fairsweep
