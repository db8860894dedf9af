#pragma once

#include <cstdint>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Runs' checkpoints and attempts' final weights. All that write need the run to be locked.

// Replaces the run's checkpoint, unless a later one is stored or a file is not.
void SaveCheckpoint(Transaction& tx, int64_t run_id, int64_t attempt_id,
                    const v1::Checkpoint& checkpoint);

// Makes the run's new attempt start from its checkpoint, with the curves up to there. If a sweep
// that waits for the attempt cannot use work from the checkpoint's kind of device, the checkpoint
// is dropped instead.
void ResumeLiveAttempt(Transaction& tx, int64_t run_id);

v1::Checkpoint LoadCheckpoint(Transaction& tx, int64_t run_id);

void DropCheckpoints(Transaction& tx, const std::vector<int64_t>& run_ids);

// Does nothing if the blob is not stored: the result is worth keeping without it.
void SaveWeights(Transaction& tx, int64_t attempt_id, const v1::Blob& weights);

}  // namespace fairsweep::store
