#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/import/sheet.h"
#include "fairsweep/v1/run.pb.h"

namespace fairsweep::importer {

// What a tracker's word for a run's state comes to: succeeded, diverged, or else failed.
v1::RunState StateOf(std::string_view word);

// The column called "state" or "status" that is none of `taken`, if the table has one with
// anything in it. An error comes from ErrorAt.
absl::StatusOr<std::optional<size_t>> FindStateColumn(const Sheet& sheet,
                                                      std::span<const size_t> taken);

}  // namespace fairsweep::importer
