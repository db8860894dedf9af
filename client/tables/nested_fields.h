#pragma once

#include "absl/status/statusor.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

// Replaces each column of dictionaries with a column for each of their keys, such as "config.lr".
// Pandas writes such columns, as in the export of Weights & Biases' guide. Errors come from
// ErrorAt.
absl::StatusOr<Table> ExpandNestedFields(Table table);

}  // namespace fairsweep::tables
