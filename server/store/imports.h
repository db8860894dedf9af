#pragma once

#include <cstdint>

#include "common/planning/plan.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Stores a checked request as a sweep, and returns its id. Each result becomes a run of its own
// with one attempt, so every query of history reads it like any other.
int64_t InsertImport(Transaction& tx, const Plan& plan, const v1::ImportResultsRequest& request);

}  // namespace fairsweep::store
