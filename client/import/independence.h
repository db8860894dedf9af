#pragma once

#include <span>

#include "absl/status/status.h"
#include "client/import/cells.h"
#include "client/import/readings.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// For a table whose rows are each to count as a seed. Refuses it if its own columns show that they
// are steps of one run, or one seed under several settings. The error comes from ErrorAt.
absl::Status CheckRowsAreRepeats(const Sheet& sheet, const Roles& roles,
                                 std::span<const Reading> readings,
                                 std::span<const CellRows> cells);

}  // namespace fairsweep::importer
