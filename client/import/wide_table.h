#pragma once

#include "absl/status/statusor.h"
#include "client/import/options.h"
#include "client/tables/table.h"

namespace fairsweep::importer {

// Gives a table that has a column for each seed a row for each instead, with the values in a column
// named as the metric is, and makes `options.seed` name the new column of seeds. Any other table is
// left as it is. Errors come from ErrorAt.
absl::StatusOr<tables::Table> MakeLong(tables::Table table, Options& options);

}  // namespace fairsweep::importer
