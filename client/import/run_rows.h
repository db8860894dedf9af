#pragma once

#include "absl/status/status.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// Leaves out the rows that are no run: means, deviations and totals of other rows, units, and what
// a tracker has deleted. Errors come from ErrorAt.
absl::Status KeepRuns(Sheet& sheet, const Roles& roles);

}  // namespace fairsweep::importer
