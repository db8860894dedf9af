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

// Weights and outputs. One whose blob is not stored is left out: the result is worth keeping.
void SaveFinalFiles(Transaction& tx, int64_t attempt_id, const v1::AttemptEnding& ending);

// The cache of shared starts: for each hash and kind of device, the checkpoint of the shared step
// and the curves up to it. Runs with one such hash are siblings. No result depends on the cache,
// since a worker that cannot use what it is given trains from the start.

// Caches the checkpoint that a live attempt made at the end of its shared start, once the points
// before it are stored. It replaces an earlier entry, which the attempt may have found damaged.
void CacheStart(Transaction& tx, int64_t attempt_id, const CheckpointFiles& files);

// Makes the run's new attempt start from the cache, with the curves up to there, if there is an
// entry that its worker can use. A run that has failed does without, in case that was the cause.
void BeginFromStart(Transaction& tx, int64_t run_id);

// Has no files if the entry has gone.
v1::Checkpoint LoadStart(Transaction& tx, int64_t attempt_id);

// Whether this transaction is the only one that is about to start that stretch on that kind of
// device, and no attempt is at it. It does not wait.
bool ReserveStart(Transaction& tx, const std::string& hash, const std::string& device_kind);

// The distinct hashes of these runs' starts.
std::vector<std::string> StartsOf(Transaction& tx, const std::vector<int64_t>& run_ids);

void EvictStarts(Transaction& tx, const std::vector<std::string>& hashes);
// Only those that no run has any more.
void EvictOrphanedStarts(Transaction& tx, const std::vector<std::string>& hashes);

}  // namespace fairsweep::store
