#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

inline constexpr size_t kMaxTableBytes = size_t{1} << 30;

// Reads CSV, TSV, JSON or JSON lines, told apart by content, into a table of at least one row.
// `wanted` names the columns that the caller will look for. They show which row is the header and
// which way a JSON table lies, and need not all exist. If one is lacking, it is looked for inside
// fields that hold dictionaries. Errors come from ErrorAt.
absl::StatusOr<Table> ReadTable(std::string bytes, std::span<const std::string> wanted);

}  // namespace fairsweep::tables
