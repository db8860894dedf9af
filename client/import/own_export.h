#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "client/import/cells.h"
#include "client/import/draft.h"
#include "client/import/readings.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"
#include "fairsweep/v1/sweep_service.pb.h"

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

// What an export of fairsweep's own says of how its sweep was judged.

// An exported spec is a stored one, in which some keys mean otherwise when they are unspecified.
void SpellOutStoredDefaults(v1::SweepSpec& spec);

// Gives a request that has a CSV export's cells, runs and metric the goal, the claims and the looks
// of its sweep. An export of the first release has none, and gets the most looks that its seeds
// suggest, or that `written`, the seeds of its sweep file, do. Errors come from ErrorAt.
absl::Status RestoreDesign(Sheet& sheet, const v1::Seeds& written,
                           v1::ImportResultsRequest& request);

}  // namespace fairsweep::importer
