#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/scheduling/forecast.h"
#include "server/store/database.h"
#include "server/verdicts/evidence.h"

namespace fairsweep::store {

// In a transaction that writes, each statement sees the runs that have ended by then. Trials are
// read first, then the sweep's own metric, and then the others.
Evidence LoadEvidence(Transaction& tx, int64_t sweep_id);

// An entry for each cell, in index order. The summaries hold only `metrics`, `cpu_seconds`,
// `hardware`, `revisions` and `unlike_counts`.
std::vector<v1::CellSummary> LoadMeasurements(Transaction& tx, int64_t sweep_id, int cell_count);

SweepWork LoadWork(Transaction& tx, int64_t sweep_id);

// Those of the cells that have points of the metric, in the order of their indexes.
std::vector<v1::Curve> LoadCurves(Transaction& tx, int64_t sweep_id, const std::vector<int>& cells,
                                  const std::string& metric, int max_points);

}  // namespace fairsweep::store
