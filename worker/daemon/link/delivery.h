#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "worker/daemon/link/outbox.h"
#include "worker/daemon/slots/ending.h"
#include "worker/daemon/storage/attempt_folder.h"
#include "worker/daemon/storage/storage.h"

namespace fairsweep {

// How an attempt's work gets to the server, be it this worker's or a dead one's. Both functions
// wait out an outage.

// Uploads the files that go with an ending, and then posts it to the outbox: the weights and
// outputs of a success, or the newest checkpoint of a run that will be tried again. The ending goes
// without a file that the server refuses, and when hurried without its checkpoint. Once cancelled,
// it may not be posted at all.
//
// With `shared_step`, that checkpoint goes first if it is still in the folder, whatever the
// ending. Another thread must then be sending the outbox's batches.
void PostEnding(const Storage& storage, int64_t attempt_id, v1::AttemptEnding ending,
                const AttemptFolder& folder, const AttemptControl& control, Outbox& outbox,
                std::optional<int64_t> shared_step = std::nullopt);

using Assignments = google::protobuf::RepeatedPtrField<v1::Assignment>;

// Sends a batch of the outbox's, and settles each report there. Calls `on_unwanted` for an attempt
// that is revoked or whose report is refused. Returns what the server gave for `free_slots`. An
// error is transient, after a stop, or EndsSession.
absl::StatusOr<Assignments> SendBatch(const Connection& connection, const std::string& worker_id,
                                      std::span<const v1::AttemptReport> batch, Outbox& outbox,
                                      absl::FunctionRef<void(int64_t)> on_unwanted,
                                      const std::stop_token& stop,
                                      std::span<const int> free_slots = {});

inline std::optional<int64_t> SharedStepOf(const v1::Assignment& assignment) {
  return assignment.has_shared_step() ? std::optional(assignment.shared_step()) : std::nullopt;
}

// Uploads a running attempt's checkpoints in the background, and posts them to the outbox. One is
// on its way and at most one waits, besides that of `shared_step`, so a slow server costs
// neither training time nor much disk. The destructor gives up, and leaves in the folder what has
// not been acknowledged.
class CheckpointSender {
 public:
  CheckpointSender(Storage storage, int64_t attempt_id, std::optional<int64_t> shared_step,
                   AttemptFolder folder, Outbox& outbox)
      : storage_(std::move(storage)),
        attempt_id_(attempt_id),
        shared_step_(shared_step),
        folder_(std::move(folder)),
        outbox_(&outbox) {}

  // For a checkpoint that the folder has taken, once the points before it are in the outbox. It
  // supersedes one that is waiting, unless that is shared. Call it from one thread.
  void Offer(int64_t step);

 private:
  void Send(const std::stop_token& stop);
  std::optional<int64_t> AwaitOffer(const std::stop_token& stop);
  bool HasOffer();

  const Storage storage_;
  const int64_t attempt_id_;
  const std::optional<int64_t> shared_step_;
  const AttemptFolder folder_;
  Outbox* const outbox_;

  std::mutex mutex_;
  std::condition_variable_any offered_;
  std::deque<int64_t> waiting_;  // Guarded by mutex_. The oldest first.
  std::jthread thread_;          // Started by the first offer: short runs make none.
};

}  // namespace fairsweep
