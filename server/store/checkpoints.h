#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Runs' checkpoints and attempts' final weights. All that write need the run to be locked.

struct CheckpointFiles {
  std::vector<std::string> paths;
  std::vector<int64_t> blob_ids;  // One for each path.
  bool is_shared = false;         // Some lie in the shared folder.
};

// Keeps the blobs from collection during this transaction. Nothing if one is not stored.
std::optional<CheckpointFiles> HoldFiles(Transaction& tx, int64_t attempt_id,
                                         const v1::Checkpoint& checkpoint);

// Replaces the run's checkpoint, unless a later one is stored. Progress clears the run's
// `setbacks`.
void SaveCheckpoint(Transaction& tx, int64_t run_id, int64_t attempt_id, int64_t step,
                    const CheckpointFiles& files, Setbacks& setbacks);

// Undoes ResumeLiveAttempt, and drops the checkpoint.
void StartAfresh(Transaction& tx, int64_t run_id, int64_t attempt_id);

// Makes the run's new attempt start from its checkpoint, with the curves up to there. If a sweep
// that waits for the attempt cannot use work from the checkpoint's kind of device, or the worker
// lacks the shared folder that holds it, the checkpoint is dropped instead. Returns whether it
// resumes.
bool ResumeLiveAttempt(Transaction& tx, int64_t run_id);

v1::Checkpoint LoadCheckpoint(Transaction& tx, int64_t run_id);

void DropCheckpoints(Transaction& tx, const std::vector<int64_t>& run_ids);

// Does nothing if the blob is not stored: the result is worth keeping without it.
void SaveWeights(Transaction& tx, int64_t attempt_id, const v1::Blob& weights);

}  // namespace fairsweep::store
