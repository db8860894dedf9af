#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fairsweep/v1/sweep_spec.pb.h"
#include "server/store/membership.h"
#include "server/store/pins.h"

namespace fairsweep::store {

// Which stored results a sweep takes. A built-in family's is known by its run's id alone, and a
// command's also by its surroundings.

struct Reusable {
  // How many of the requested runs should need no training of their own.
  int count = 0;
  // What has changed, and what comes of that.
  std::vector<std::string> notes;
  // For a new sweep.
  Pins pins;
};

// Changes nothing that is stored. Under REUSE_ANY, a run of `request` that has a result only with
// other shipped files is exchanged for that one. `local` is empty where only a worker can know.
Reusable FindReusable(Transaction& tx, const v1::SweepSpec& spec, const v1::Surroundings& local,
                      RunRequest& request);

// An attempt at a command that a sweep can take.
struct StoredResult {
  int64_t run_id = 0;
  int64_t attempt_id = 0;
  // As the sweep judges it: "failed" if it lacks the sweep's metric.
  std::string state;
  // What sets it apart from the sweep's surroundings. Empty if nothing does.
  std::string unlike;
  // It is another sweep's, and this one reuses none.
  bool is_stale = false;
};

// For each of these locked runs that has a result, the one that suits the sweep best. Its pins
// under the runs' names must be stored.
std::vector<StoredResult> FindStoredResults(Transaction& tx, int64_t sweep_id,
                                            const std::vector<int64_t>& run_ids);

// Has these count for the sweep, whose runs are queued.
void Adopt(Transaction& tx, int64_t sweep_id, const std::vector<StoredResult>& results);

}  // namespace fairsweep::store
