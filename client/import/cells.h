#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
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
  std::map<int64_t, std::vector<size_t>> by_seed;
};

// Sorts the rows in play, which all have an architecture, into cells, ordered by each axis in turn.
// `seeds` has one for each row of the table; with none, each row is a seed of its own. Errors come
// from ErrorAt.
absl::StatusOr<std::vector<CellRows>> GroupIntoCells(Sheet& sheet, const Roles& roles,
                                                     std::span<const int64_t> seeds);

}  // namespace fairsweep::importer
