#pragma once

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"
#include "fairsweep/v1/sweep.pb.h"

namespace fairsweep::importer {

struct CellRows {
  v1::Cell cell;
  // In the table's order.
  std::vector<size_t> rows;
};

// Sorts the rows in play, which all have an architecture, into cells, ordered by each axis in turn.
// Errors come from ErrorAt.
absl::StatusOr<std::vector<CellRows>> GroupIntoCells(Sheet& sheet, const Roles& roles);

}  // namespace fairsweep::importer
