#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "client/import/claims_file.h"
#include "client/import/draft.h"

namespace fairsweep::importer {

// Reads the files that `options` names, and checks the outcome as the server will. It needs no
// server. Every error is InvalidArgument, and reads "FILE:LINE: cause" if a line is to blame.
absl::StatusOr<Draft> Load(Options options);

// Reads what `fairsweep export --format json` wrote. Unset if the bytes are anything else. Errors
// come from ErrorAt.
absl::StatusOr<std::optional<Draft>> DraftFromExport(const std::string& bytes);

// Reads the bytes of a table of results, with all that `claims` will need of it. Errors come from
// ErrorAt.
absl::StatusOr<Draft> DraftFromTable(std::string bytes, Options options,
                                     const ClaimsFile& claims = {});

}  // namespace fairsweep::importer
