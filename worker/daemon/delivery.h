#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "common/rpc/connection.h"
#include "worker/daemon/attempt_control.h"
#include "worker/daemon/attempt_folder.h"
#include "worker/daemon/outbox.h"
#include "worker/daemon/storage.h"

namespace fairsweep {

// How an attempt's work gets to the server, be it this worker's or a dead one's. Both functions
// wait out an outage.

// Uploads the files that go with an ending, and then posts it to the outbox: the weights of a
// success, or the newest checkpoint of a run that will be tried again. The ending goes without a
// file that the server refuses, and when hurried without its checkpoint. Once cancelled, it may not
// be posted at all.
//
// With `stage_one_step`, that checkpoint goes first if it is still in the folder, whatever the
// ending. Another thread must then be sending the outbox's batches.
void PostEnding(const Storage& storage, int64_t attempt_id, v1::AttemptEnding ending,
                const AttemptFolder& folder, const AttemptControl& control, Outbox& outbox,
                std::optional<int64_t> stage_one_step = std::nullopt);

// Sends a batch of the outbox's, and settles each report there. Calls `on_unwanted` for an attempt
// that is revoked or whose report is refused. An error is transient, after a stop, or EndsSession.
absl::Status SendBatch(const Connection& connection, const std::string& worker_id,
                       std::span<const v1::AttemptReport> batch, Outbox& outbox,
                       absl::FunctionRef<void(int64_t)> on_unwanted, const std::stop_token& stop);

}  // namespace fairsweep
