#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "server/store/database.h"

namespace fairsweep::store {

struct SlotCounts {
  int64_t offered = 0;
  int64_t busy = 0;
};

// The queue and the fleet of the whole database.
struct Census {
  // A run that sweeps share counts once for each.
  int64_t queued_runs = 0;
  int64_t paused_runs = 0;  // Those queued in a paused sweep, which `queued_runs` leaves out.
  int64_t running_runs = 0;
  int64_t healthy_workers = 0;
  int64_t unhealthy_workers = 0;
  // Those whose lease ran out in the last 15 minutes. Most never return, so all would only add up.
  int64_t lost_workers = 0;
  // Of the healthy and the unhealthy workers, by kind of device.
  std::map<std::string, SlotCounts> slots;
};

// Its cost grows with the queue, and not with history.
Census TakeCensus(Transaction& tx);

}  // namespace fairsweep::store
