#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

// Reads CSV, TSV and their kin, from DecodeTable's text. Errors come from ErrorAt.
absl::StatusOr<Table> ReadDelimited(std::string_view text, std::span<const std::string> wanted);

}  // namespace fairsweep::tables
