#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

// Reads JSON lines, or JSON in any of the layouts of docs/import.md, from DecodeTable's text.
// Errors come from ErrorAt.
absl::StatusOr<Table> ReadJsonTable(std::string_view text, std::span<const std::string> wanted);

}  // namespace fairsweep::tables
