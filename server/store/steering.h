#pragma once

#include <cstdint>
#include <map>

#include "fairsweep/v1/sweep_spec.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Growing the sweeps whose results call for more rates or seeds. Every step follows from what is
// stored and happens under the sweep's lock, so any server may take it, and none takes it twice.

// How far a sweep has come. If this has not changed, neither has what its results call for.
struct Headway {
  bool operator==(const Headway&) const = default;

  int runs = 0;
  int outstanding_runs = 0;
};

// The sweeps that are being steered and not paused, by id.
std::map<int64_t, Headway> ListSteeredSweeps(Transaction& tx);

// Adds the runs that the results so far call for. With none to add and none outstanding, steering
// ends. It does nothing to a sweep that is not being steered.
void SteerSweep(Transaction& tx, int64_t sweep_id);

// These need the sweep to be new in this transaction, or locked by it.

// Has the sweep steered from here on, if its spec asks for that.
void StartSteering(Transaction& tx, int64_t sweep_id, const v1::SweepSpec& spec);
void StopSteering(Transaction& tx, int64_t sweep_id);

}  // namespace fairsweep::store
