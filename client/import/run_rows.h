#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// Leaves out the rows that are no run: means, deviations and totals of other rows, units, and what
// a tracker has deleted. Errors come from ErrorAt.
absl::Status KeepRuns(Sheet& sheet, const Roles& roles);

// Those that are named like seeds, and have some value.
std::vector<size_t> FindSeedColumns(const Sheet& sheet);

// The seed of each row of the table; rows in play that have none are left out. Unless all are whole
// numbers from 0 up, they are numbered. Errors come from ErrorAt.
absl::StatusOr<std::vector<int64_t>> ReadSeedColumn(Sheet& sheet, size_t column);

// For a table whose rows each count as a seed: says so, and names columns that may hold the seeds.
void NoteLackOfSeeds(Sheet& sheet);

}  // namespace fairsweep::importer
