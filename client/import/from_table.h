#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "client/import/claims_file.h"
#include "client/import/draft.h"
#include "client/import/options.h"

namespace fairsweep::importer {

// Reads the bytes of a table of results, with all that `claims` will need of it. Errors come from
// ErrorAt.
absl::StatusOr<Draft> DraftFromTable(std::string bytes, Options options,
                                     const ClaimsFile& claims = {});

}  // namespace fairsweep::importer
