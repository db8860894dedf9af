#pragma once

#include <cstdint>
#include <vector>

#include "server/scheduling/forecast.h"
#include "server/store/database.h"
#include "server/verdicts/cell_results.h"

namespace fairsweep::store {

// Both have an entry for each cell, in index order.
std::vector<CellResults> LoadResults(Transaction& tx, int64_t sweep_id);
std::vector<CellWork> LoadWork(Transaction& tx, int64_t sweep_id);

// Over all sweeps. A shared run counts once for each.
struct QueueDepth {
  int64_t queued = 0;
  int64_t running = 0;
};
QueueDepth LoadQueueDepth(Transaction& tx);

}  // namespace fairsweep::store
