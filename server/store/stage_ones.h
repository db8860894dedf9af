#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/checkpoints.h"
#include "server/store/database.h"

namespace fairsweep::store {

// The cache of split schedules' first stages: for each hash and kind of device, the last checkpoint
// and the curves up to it. Runs with one such hash are siblings. No result depends on the cache,
// since a worker that cannot use what it is given trains from the start.

// Caches the checkpoint that a live attempt made at the end of its stage one, once the points
// before it are stored. It replaces an earlier entry, which the attempt may have found damaged.
void CacheStageOne(Transaction& tx, int64_t attempt_id, const CheckpointFiles& files);

// Makes the run's new attempt start from the cache, with the curves up to there, if there is an
// entry that its worker can use. A run that has failed does without, in case that was the cause.
void StartFromStageOne(Transaction& tx, int64_t run_id);

// Has no files if the entry has gone.
v1::Checkpoint LoadStageOne(Transaction& tx, int64_t attempt_id);

// Whether this transaction is the only one that is about to start that stage on that kind of
// device, and no attempt is at it. It does not wait.
bool ReserveStageOne(Transaction& tx, const std::string& hash, const std::string& device_kind);

// The distinct hashes of these runs' first stages.
std::vector<std::string> StageOnesOf(Transaction& tx, const std::vector<int64_t>& run_ids);

void EvictStageOnes(Transaction& tx, const std::vector<std::string>& hashes);
// Only those that no run has any more.
void EvictOrphanedStageOnes(Transaction& tx, const std::vector<std::string>& hashes);

}  // namespace fairsweep::store
