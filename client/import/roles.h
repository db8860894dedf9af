#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/draft.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

struct AxisColumn {
  std::string axis;
  size_t column = 0;
};

struct MetricColumn {
  std::string metric;
  size_t column = 0;
};

// What the columns of a table are for.
struct Roles {
  // Whether it holds the metric, an axis or the seed.
  bool Uses(size_t column) const;
  // Whether the user has said what it is, so that it may vary within a cell.
  bool IsAccountedFor(size_t column) const;

  std::string metric;
  size_t value = 0;
  // The first is the architecture.
  std::vector<AxisColumn> axes;
  std::optional<size_t> seed;
  std::optional<size_t> state;
  std::optional<size_t> family;
  std::optional<size_t> step;
  // Those of --pool, and of the metrics that claims name.
  std::vector<size_t> free_to_vary;
  // Whether `fairsweep export` wrote the table.
  bool is_own_export = false;
  // Of such a table.
  std::optional<size_t> best_value;
  std::optional<size_t> best_step;
  std::optional<size_t> replaced;
  std::optional<size_t> unlike;
};

// The columns that `options` names.
std::vector<std::string> WantedColumns(const Options& options);

// A CSV export of fairsweep's own needs no option. Errors come from ErrorAt.
absl::StatusOr<Roles> AssignRoles(Sheet& sheet, const Options& options);

// The name under which fairsweep knows a column, such as "lr" for "params.LR"; else empty.
std::string KnownAxis(const std::string& column);

// The column of a metric, or of its means. Errors come from ErrorAt.
absl::StatusOr<size_t> FindMetricColumn(const tables::Table& table, std::string_view metric);

}  // namespace fairsweep::importer
