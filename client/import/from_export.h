#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "client/import/draft.h"

namespace fairsweep::importer {

// Reads what `fairsweep export --format json` wrote. Unset if the bytes are anything else. Errors
// come from ErrorAt.
absl::StatusOr<std::optional<Draft>> DraftFromExport(const std::string& bytes);

}  // namespace fairsweep::importer
