#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "client/import/draft.h"
#include "client/tables/table.h"

namespace fairsweep::importer {

// Gives a table that has a column for each seed a row for each instead, with the values in a column
// named as the metric is, and makes `options.seed` name the new column of seeds. Any other table is
// left as it is. Errors come from ErrorAt.
absl::StatusOr<tables::Table> MakeLong(tables::Table table, Options& options);

// After a column's name, for the columns that SplitPlusMinus adds.
inline constexpr std::string_view kSpreadSuffix = " ±";
inline constexpr std::string_view kCountSuffix = " n=";

// Where fields read like "80.2 ± 0.7 (n=5)", leaves the mean, and moves the spread and the count to
// two new columns at the end. The form "80.2 (0.7)" is known only in columns that are no axis.
tables::Table SplitPlusMinus(tables::Table table, const Options& options);

}  // namespace fairsweep::importer
