#pragma once

#include <span>

#include "absl/status/status.h"
#include "client/import/cells.h"
#include "client/import/readings.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// Refuses a table whose own columns show that what would count as a cell's seeds are stages of a
// run, settings, tasks or one seed again. What is only doubtful gets a note. The error comes from
// ErrorAt.
absl::Status CheckSeedsAreSeeds(Sheet& sheet, const Roles& roles, std::span<const Reading> readings,
                                std::span<const CellRows> cells);

// Refuses a table whose architectures were measured on different tasks, or one as a share and
// another as a percentage. Errors come from ErrorAt.
absl::Status CheckLikeForLike(const Sheet& sheet, const Roles& roles,
                              std::span<const Reading> readings, std::span<const CellRows> cells);

}  // namespace fairsweep::importer
