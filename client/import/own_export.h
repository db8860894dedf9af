#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/import/cells.h"
#include "client/import/options.h"
#include "client/import/readings.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// What is known of a table because `fairsweep export` wrote it.

// Nothing if it is another table. Its columns may have been moved, or put in another case.
std::optional<Roles> RolesInOwnExport(Sheet& sheet, const Options& options);

// Adds the other metrics to each row's reading. Nobody asked for these, so what is no number is
// passed over. Returns their columns.
std::vector<MetricColumn> ReadExportedMetrics(const Sheet& sheet, const Roles& roles,
                                              std::vector<Reading>& readings);

// Gives the run its best point, the first result that it replaced, and what else made it.
void AddExportedHistory(const Sheet& sheet, const Roles& roles, size_t row, v1::Run& run);

// The count that all of a cell's rows give, or else 0, which stands for unknown.
int64_t ExportedParameters(const Sheet& sheet, const CellRows& cell);

}  // namespace fairsweep::importer
