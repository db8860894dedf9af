// Tables that give a mean, a spread and a count in place of the seeds.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "client/import/cells.h"
#include "client/import/draft.h"
#include "client/import/readings.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// The column of a metric's means, such as "acc_mean" for "acc".
std::optional<size_t> FindMeanColumn(const tables::Table& table, std::string_view metric);

// Whether the column's fields had a "±".
bool HadPlusMinus(const tables::Table& table, size_t column);

// Whether the rows are such summaries. A run has a mean and a spread too, over its episodes, so
// columns of those are not enough where the table has seeds.
bool HoldsSummaries(const Sheet& sheet, const Roles& roles, const Options& options,
                    std::span<const CellRows> cells);

// Gives each cell its `summaries` of the judged metric and of `other_metrics`. A cell gets none if
// its row is no success, or is of one run. Errors come from ErrorAt.
absl::Status ReadSummaries(Sheet& sheet, const Roles& roles, const Options& options,
                           std::span<const MetricColumn> other_metrics,
                           std::span<const Reading> readings, std::span<CellRows> cells);

}  // namespace fairsweep::importer
