#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/sheet.h"
#include "fairsweep/v1/run.pb.h"

namespace fairsweep::importer {

// What the column's word means, for each row of the table that is in play. Unspecified for a word
// that is no known state.
std::vector<v1::RunState> ReadStates(const Sheet& sheet, size_t column);

// The column called "state" or "status" that is none of `taken`, if the table has one with
// anything in it. Otherwise one such as "run_status" or "exit_code". An error comes from ErrorAt.
absl::StatusOr<std::optional<size_t>> FindStateColumn(const Sheet& sheet,
                                                      std::span<const size_t> taken);

}  // namespace fairsweep::importer
