#include "client/import/roles.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "client/import/own_export.h"
#include "client/import/rates.h"
#include "client/import/readings.h"
#include "client/import/sheet.h"
#include "client/import/steps.h"
#include "client/import/summaries.h"
#include "client/input/document.h"
#include "client/tables/table.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/selector.h"
#include "common/planning/setting_values.h"

namespace fairsweep::importer {
namespace {

using tables::FindColumn;
using tables::MatchColumns;

constexpr std::string_view kNoState = "none";

absl::StatusOr<std::vector<AxisColumn>> FindAxes(const Sheet& sheet,
                                                 const std::vector<std::string>& by) {
  std::vector<AxisColumn> axes;
  std::set<std::string> keys;
  for (const std::string& name : by) {
    ASSIGN_OR_RETURN(const size_t column, FindColumn(sheet.table(), name));
    const std::string known = KnownAxis(name);
    const std::string& own = known.empty() ? name : known;
    const std::string key = tables::NameKey(own);
    if (!axes.empty() && key == kArchitectureAxis) {
      return sheet.ColumnError(column, "must come first in --by");
    }
    if (!axes.empty() && (key == kFamilyAxis || key == "seed")) {
      return sheet.ColumnError(column, absl::StrCat("belongs under --", key, ", not --by"));
    }
    if (!keys.insert(key).second) {
      return sheet.ColumnError(column, absl::StrCat("gives --by a second axis ", Quote(own)));
    }
    axes.push_back({axes.empty() ? kArchitectureAxis : own, column});
  }
  return axes;
}

// The columns that say what was run and how it came out. The family's may be one of them.
std::vector<size_t> ColumnsInUse(const Roles& roles) {
  std::vector<size_t> columns{roles.value};
  for (const AxisColumn& axis : roles.axes) columns.push_back(axis.column);
  if (roles.seed) columns.push_back(*roles.seed);
  return columns;
}

}  // namespace

bool Roles::Uses(size_t column) const {
  return std::ranges::count(ColumnsInUse(*this), column) > 0;
}

bool Roles::IsAccountedFor(size_t column) const {
  return Uses(column) || column == state || std::ranges::count(free_to_vary, column) > 0;
}

std::vector<std::string> WantedColumns(const Options& options) {
  std::vector<std::string> names = options.by;
  names.insert(names.end(), {options.metric, options.seed, options.family});
  if (options.state != kNoState) names.push_back(options.state);
  std::erase(names, "");
  return names;
}

absl::StatusOr<Roles> AssignRoles(Sheet& sheet, const Options& options) {
  const tables::Table& table = sheet.table();
  Roles roles = RolesInOwnExport(sheet, options).value_or(Roles{});
  if (!options.metric.empty()) {
    const bool is_judged_one =
        !roles.metric.empty() && (options.metric == roles.metric || options.metric == "value");
    if (!is_judged_one) {
      roles.metric = options.metric;
      roles.best_value = std::nullopt;
      ASSIGN_OR_RETURN(roles.value, FindMetricColumn(table, options.metric));
    }
  }
  if (!options.by.empty()) {
    ASSIGN_OR_RETURN(roles.axes, FindAxes(sheet, options.by));
    AdoptRateAxis(sheet, roles.axes);
  }
  if (roles.metric.empty() || roles.axes.empty()) {
    return ErrorAt(table.header_line,
                   "say which column to judge and which tell the cells apart, as in "
                   "--metric val_loss --by model,lr");
  }
  if (!options.seed.empty()) {
    ASSIGN_OR_RETURN(roles.seed, FindColumn(table, options.seed));
  }
  // Means have no seeds. A column such as "seeds" is their count, and an export's is empty.
  if (roles.seed && HadPlusMinus(table, roles.value) &&
      (roles.is_own_export || NamesACount(table.columns[*roles.seed]))) {
    roles.seed.reset();
  }
  for (const std::string& name : options.pool) {
    ASSIGN_OR_RETURN(roles.free_to_vary.emplace_back(), FindColumn(table, name));
  }
  if (!options.family.empty()) {
    ASSIGN_OR_RETURN(roles.family, FindColumn(table, options.family));
  }
  const std::vector<size_t> in_use = ColumnsInUse(roles);
  for (const size_t column : in_use) {
    if (std::ranges::count(in_use, column) == 1) continue;
    return sheet.ColumnError(column, "is named twice among --metric, --by and --seed");
  }
  if (options.state.empty()) {
    ASSIGN_OR_RETURN(roles.state, FindStateColumn(sheet, in_use));
  } else if (options.state != kNoState || !MatchColumns(table.columns, kNoState).empty()) {
    ASSIGN_OR_RETURN(roles.state, FindColumn(table, options.state));
  }
  if (!roles.is_own_export) roles.step = FindStepColumn(sheet, roles);
  return roles;
}

std::string KnownAxis(const std::string& column) {
  const std::string key = tables::BareKey(column);
  return FindSetting(key) != nullptr || key == "learning_rate" || key == "parameters" ? key : "";
}

absl::StatusOr<size_t> FindMetricColumn(const tables::Table& table, std::string_view metric) {
  const std::optional<size_t> mean = FindMeanColumn(table, metric);
  const std::vector<size_t> found = MatchColumns(table.columns, metric);
  // Both "acc (mean)" and "acc (std)" are "acc" before a bracket.
  if (mean && (found.empty() || std::ranges::count(found, *mean) > 0)) return *mean;
  return FindColumn(table, metric);
}

}  // namespace fairsweep::importer
