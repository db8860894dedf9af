#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "client/import/draft.h"
#include "client/import/options.h"

namespace fairsweep::importer {

// Reads the bytes of a table of results, with the columns of `other_metrics` beside the judged one.
// Errors come from ErrorAt.
absl::StatusOr<Draft> DraftFromTable(std::string bytes, const Options& options,
                                     std::span<const std::string> other_metrics = {});

}  // namespace fairsweep::importer
