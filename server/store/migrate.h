#pragma once

#include "absl/status/status.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Applies the migrations that the database lacks, all or none, and lets Grafana's role read the
// views if it has been set up. Servers that start together take turns. FailedPrecondition: a later
// release has migrated the database, or it is not in UTF-8.
absl::Status Migrate(Transaction& tx);

}  // namespace fairsweep::store
