#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "server/store/database.h"

namespace fairsweep::store {

// How far a sweep has come. If this has not changed, neither has what its results call for.
struct Tally {
  bool operator==(const Tally&) const = default;

  int runs = 0;
  int outstanding_runs = 0;
};

// The sweeps that are being steered and not paused, by id.
std::map<int64_t, Tally> ListSteeredSweeps(Transaction& tx);

// False if it is not being steered.
bool LockSteeredSweep(Transaction& tx, int64_t sweep_id);

// Lets this transaction go without a statement for as long as it may take to draw and plan so many
// trials. The usual limit takes a server that is silent for 20 seconds to have frozen.
void AllowTimeToPlan(Transaction& tx, int64_t trials);

// The sweep must be new in this transaction, or locked by it.
void SetSteered(Transaction& tx, int64_t sweep_id, bool is_steered);

// Stopping a sweep that cannot go on as it is. Its queued runs are cancelled, its attempts in
// progress go on, and v1::Sweep.stop_reason says why.

// Gives the worker no more of the locked sweep's commands. If that leaves none who can take them,
// the sweep stops for `reason`.
void BarWorker(Transaction& tx, int64_t sweep_id, int64_t worker_id, const std::string& reason);

// After an attempt of the sweep has failed or unpinned something: lets barred workers try again,
// and stops the sweep if its first runs have all failed alike. Holding a run's lock, it could
// deadlock, so it takes a transaction of its own.
void ReviewSweep(Transaction& tx, int64_t sweep_id);

// For a locked sweep whose user has queued more runs.
void Restart(Transaction& tx, int64_t sweep_id);

}  // namespace fairsweep::store
