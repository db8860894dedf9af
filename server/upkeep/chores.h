#pragma once

#include <stop_token>

#include "absl/status/status.h"
#include "server/upkeep/upkeep.h"

namespace fairsweep::chores {

// Each repeats its work until a stop is requested.

// Ends the attempts whose leases have run out. It alone logs outages of the database.
void ReapLeases(const std::stop_token& stop, store::Database& database, ServerMetrics& metrics,
                const UpkeepOptions& options);

// Removes unused blobs and shared files, and forgets old requests.
void CollectGarbage(const std::stop_token& stop, store::Database& database,
                    const UpkeepOptions& options);

// Bounds the local stack's logs, and removes the private copies that no sweep has.
void TidyHome(const std::stop_token& stop, store::Database& database, const LocalHome& home);

// Adds the rates, seeds and rounds that results call for.
void SteerSweeps(const std::stop_token& stop, store::Database& database);

// The same once, for one sweep. With none to add and none outstanding, its steering ends.
// Returns whether it changed anything else.
bool SteerSweep(store::Transaction& tx, int64_t sweep_id);

// Keeps the stored reports up to date.
void StoreReports(const std::stop_token& stop, store::Database& database);

// Counts the queue and the fleet for /metrics.
void KeepTotals(const std::stop_token& stop, store::Database& database, ServerMetrics& metrics);

void LogUnlessOutage(const absl::Status& status);

}  // namespace fairsweep::chores
