// What an export of fairsweep's own says of how its sweep was judged.
#pragma once

#include "absl/status/status.h"
#include "client/import/sheet.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep::importer {

// An exported spec is a stored one, in which some keys mean otherwise when they are unspecified.
void SpellOutStoredDefaults(v1::SweepSpec& spec);

// Gives a request that has a CSV export's cells, runs and metric the goal, the claims and the looks
// of its sweep. An export of the first release has none, and gets the most looks that its seeds
// suggest, or that `written`, the seeds of its sweep file, do. Errors come from ErrorAt.
absl::Status RestoreDesign(Sheet& sheet, const v1::Seeds& written,
                           v1::ImportResultsRequest& request);

}  // namespace fairsweep::importer
