#include "client/import/own_export.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/import/reshape.h"
#include "client/import/steps.h"
#include "client/render/csv_columns.h"
#include "client/tables/table.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/planning/selector.h"
#include "common/rpc/protocol.h"

namespace fairsweep::importer {
namespace {

using tables::MatchColumns;

// What `fairsweep export` writes in every file, in its order. The grid's axes follow the
// architecture, and the metrics come last.
constexpr auto kExportColumns = std::to_array<std::string_view>(
    {"sweep", "run", "architecture", "family", "parameters", "seed", "state", "attempt_count",
     "metric", "value", "tokens_per_second", "worker", "error"});

// Whether it is one that ends an export, or one that was split off another.
bool IsAppended(const std::string& name) {
  return std::ranges::count(csv_columns::kAll, tables::NameKey(name)) > 0 ||
         name.ends_with(kSpreadSuffix) || name.ends_with(kCountSuffix);
}

// Whether, within each architecture, one seed has all the values that the others have. That holds
// for an axis, and not for what is measured. Unset if no architecture has two seeds.
std::optional<bool> IsAlikeForAllSeeds(const Sheet& sheet, size_t column, const Roles& roles) {
  using Values = std::set<std::string_view>;
  std::map<std::string_view, std::map<std::string_view, Values>> values;
  for (const size_t row : sheet.rows()) {
    values[sheet.At(row, roles.axes[0].column)][sheet.At(row, *roles.seed)].insert(
        sheet.At(row, column));
  }
  std::optional<bool> is_alike;
  for (const auto& [architecture, by_seed] : values) {
    if (by_seed.size() < 2) continue;
    Values all;
    size_t most = 0;
    for (const auto& [seed, own] : by_seed) {
      all.insert(own.begin(), own.end());
      most = std::max(most, own.size());
    }
    is_alike = is_alike.value_or(true) && most == all.size();
  }
  return is_alike;
}

size_t CountCells(const Sheet& sheet, const std::set<size_t>& columns) {
  std::set<std::vector<std::string_view>> cells;
  for (const size_t row : sheet.rows()) {
    std::vector<std::string_view> cell;
    cell.reserve(columns.size());
    for (const size_t column : columns) cell.push_back(sheet.At(row, column));
    cells.insert(std::move(cell));
  }
  return cells.size();
}

// In an export whose columns were moved, only names and values tell the axes from the metrics.
// `roles` has the architecture and the seed.
std::set<size_t> FindMovedAxes(const Sheet& sheet, std::span<const size_t> fixed,
                               const Roles& roles) {
  std::set<size_t> axes{roles.axes[0].column};
  std::vector<size_t> doubtful;
  std::vector<size_t> rates;
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    const std::string key = tables::NameKey(sheet.table().columns[column]);
    if (std::ranges::count(fixed, column) > 0 || key.starts_with("last_") ||
        IsAppended(sheet.table().columns[column])) {
      continue;
    }
    const std::optional<bool> is_alike = IsAlikeForAllSeeds(sheet, column, roles);
    const bool is_setting = !KnownAxis(key).empty() && is_alike.value_or(true);
    if (key.starts_with("axis_") ||
        (is_setting && (key != "lr" || sheet.ColumnCalled("last_lr")))) {
      axes.insert(column);
    } else if (is_setting) {
      rates.push_back(column);  // The trainer reports `lr`, which then follows from the axes.
    } else if (is_alike.value_or(false)) {
      doubtful.push_back(column);
    }
  }
  doubtful.insert(doubtful.end(), rates.begin(), rates.end());
  for (const size_t column : doubtful) {
    const size_t cell_count = CountCells(sheet, axes);
    axes.insert(column);
    if (CountCells(sheet, axes) == cell_count) axes.erase(column);
  }
  axes.erase(roles.axes[0].column);
  return axes;
}

}  // namespace

std::optional<Roles> RolesInOwnExport(Sheet& sheet, const Options& options) {
  const std::vector<std::string>& names = sheet.table().columns;
  const auto find = [&](std::string_view name) {
    return sheet.ColumnCalled(name).value_or(names.size());
  };
  const size_t architecture = find(kArchitectureAxis);
  const size_t family = find("family");
  Roles roles{
      .value = find("value"), .seed = find("seed"), .family = family, .is_own_export = true};
  if (std::max({find("run"), architecture, family, roles.value, find("seed"), find("metric"),
                find("attempt_count")}) == names.size()) {
    return std::nullopt;
  }
  roles.metric = sheet.At(0, find("metric"));
  roles.step = sheet.ColumnCalled(csv_columns::kLastStep);
  roles.best_value = sheet.ColumnCalled(csv_columns::kBestValue);
  roles.best_step = sheet.ColumnCalled(csv_columns::kBestStep);
  roles.replaced = sheet.ColumnCalled(csv_columns::kReplaced);
  roles.unlike = sheet.ColumnCalled(csv_columns::kUnlike);
  roles.axes.push_back({kArchitectureAxis, architecture});
  std::vector<size_t> fixed;
  for (const std::string_view name : kExportColumns) {
    if (const auto column = sheet.ColumnCalled(name)) fixed.push_back(*column);
  }
  // Only the axes may stand among the fixed columns.
  const bool is_in_order = std::ranges::is_sorted(fixed) && fixed[0] == 0 &&
                           fixed.back() + 1 == fixed.size() + (family - architecture - 1);
  std::set<size_t> axes;
  if (is_in_order) {
    for (size_t column = architecture + 1; column < family; ++column) axes.insert(column);
  } else if (options.by.empty()) {
    axes = FindMovedAxes(sheet, fixed, roles);
    std::string listed = sheet.NameOf(architecture);
    for (const size_t column : axes) absl::StrAppend(&listed, ", ", sheet.NameOf(column));
    sheet.Note(absl::StrCat("this export's columns were moved; its axes are taken to be ", listed,
                            ", and --by can name others"));
  }
  const bool is_recased = names[architecture] != kArchitectureAxis;
  for (const size_t column : axes) {
    const std::string name = is_recased ? absl::AsciiStrToLower(names[column]) : names[column];
    // An axis has this prefix where another column has its name.
    const std::string_view bare = absl::StripPrefix(name, "axis_");
    roles.axes.push_back({find(bare) < names.size() ? std::string(bare) : name, column});
  }
  return roles;
}

std::vector<MetricColumn> ReadExportedMetrics(const Sheet& sheet, const Roles& roles,
                                              std::vector<Reading>& readings) {
  const std::vector<std::string>& names = sheet.table().columns;
  std::set<size_t> no_metrics;
  for (const std::string_view name : kExportColumns) {
    if (name == "tokens_per_second") continue;
    const std::vector<size_t> found = MatchColumns(names, name);
    no_metrics.insert(found.begin(), found.end());
  }
  const bool is_recased = std::ranges::count(names, "architecture") == 0;
  std::vector<MetricColumn> metrics;
  for (size_t column = 0; column < names.size(); ++column) {
    if (roles.Uses(column) || no_metrics.contains(column) || IsAppended(names[column])) continue;
    std::string metric = is_recased ? absl::AsciiStrToLower(names[column]) : names[column];
    // A metric has this prefix where another column has its name.
    const std::string bare(absl::StripPrefix(metric, "last_"));
    if (!MatchColumns(names, bare).empty()) metric = bare;
    if (metric.empty() || metric.size() > kMaxMetricNameBytes || !IsPrintable(metric) ||
        metric == roles.metric) {
      continue;
    }
    const tables::NumeralReader numerals = sheet.NumeralsOf(column);
    for (const size_t row : sheet.rows()) {
      const auto number = numerals.Read(sheet.At(row, column));
      if (number.ok() && number->has_value()) readings[row].metrics.emplace(metric, **number);
    }
    metrics.push_back({std::move(metric), column});
  }
  return metrics;
}

void AddExportedHistory(const Sheet& sheet, const Roles& roles, size_t row, v1::Run& run) {
  if (roles.best_value && roles.best_step && run.has_value()) {
    if (const std::optional<double> best = sheet.GuessNumber(row, *roles.best_value)) {
      run.set_best_value(*best);
      run.set_best_step(std::llround(StepAt(sheet, row, *roles.best_step).value_or(0)));
    }
  }
  if (roles.unlike) run.set_unlike(sheet.At(row, *roles.unlike));
  if (!roles.replaced || sheet.At(row, *roles.replaced).empty()) return;
  const std::optional<double> first = sheet.GuessNumber(row, *roles.replaced);
  v1::OtherResult& replaced = *run.mutable_replaced();
  replaced.set_attempt(1);
  replaced.set_metric(std::string(sheet.At(row, *sheet.ColumnCalled("metric"))));
  replaced.set_state(first ? v1::RUN_STATE_SUCCEEDED : v1::RUN_STATE_DIVERGED);
  if (first) replaced.set_value(*first);
}

int64_t ExportedParameters(const Sheet& sheet, const CellRows& cell) {
  const std::optional<size_t> column = sheet.ColumnCalled("parameters");
  if (!column || sheet.CountDistinct(cell.rows, *column) != 1) return 0;
  return std::max<int64_t>(0, ParseInteger(sheet.At(cell.rows[0], *column)).value_or(0));
}

}  // namespace fairsweep::importer
