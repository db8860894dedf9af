#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/options.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

struct AxisColumn {
  std::string axis;
  size_t column = 0;
};

// What the columns of a table are for.
struct Roles {
  // Whether it holds the metric, an axis or the seed.
  bool Uses(size_t column) const;

  std::string metric;
  size_t value = 0;
  // The first is the architecture.
  std::vector<AxisColumn> axes;
  std::optional<size_t> seed;
  std::optional<size_t> state;
  std::optional<size_t> family;
  // Whether `fairsweep export` wrote the table.
  bool is_own_export = false;
};

// The columns that `options` names.
std::vector<std::string> WantedColumns(const Options& options);

// A CSV export of fairsweep's own needs no option. Errors come from ErrorAt.
absl::StatusOr<Roles> AssignRoles(Sheet& sheet, const Options& options);

// The name under which fairsweep knows a column, such as "lr" for "params.LR"; else empty.
std::string KnownAxis(const std::string& column);

// Whether it has such a name, or another of the learning rate's.
bool IsKnownSetting(const std::string& column);

}  // namespace fairsweep::importer
