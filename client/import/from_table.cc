#include "client/import/from_table.h"

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/import/cells.h"
#include "client/import/independence.h"
#include "client/import/labels.h"
#include "client/import/own_export.h"
#include "client/import/readings.h"
#include "client/import/repeats.h"
#include "client/import/roles.h"
#include "client/import/seed_column.h"
#include "client/import/sheet.h"
#include "client/tables/columns.h"
#include "client/tables/read_table.h"
#include "common/base/status_macros.h"
#include "common/planning/goals.h"
#include "common/planning/judging.h"

namespace fairsweep::importer {
namespace {

// Leaves out what is no run, such as the totals and the units that spreadsheets have.
absl::Status KeepRuns(Sheet& sheet, size_t architecture) {
  const size_t last = sheet.rows().back();
  const std::string title = tables::NameKey(sheet.At(last, 0));
  if (last > 0 && (title == "total" || title == "totals" || title == "grand_total")) {
    sheet.LeaveOut([&](size_t row) { return row == last; }, "of totals");
  }
  sheet.LeaveOut([&](size_t row) { return IsBlank(sheet.At(row, architecture)); },
                 absl::StrCat("with no ", sheet.NameOf(architecture)));
  return sheet.rows().empty() ? sheet.ColumnError(architecture, "is empty") : absl::OkStatus();
}

// With no `seeds`, each row is a seed of its own.
absl::Status AddRuns(const CellRows& cell, std::span<const int64_t> seeds, RepeatResolver& resolver,
                     v1::ImportResultsRequest& request) {
  std::map<int64_t, std::vector<size_t>> by_seed;
  for (const size_t row : cell.rows) {
    const int64_t seed = seeds.empty() ? std::ssize(by_seed) : seeds[row];
    by_seed[seed].push_back(row);
  }
  for (const auto& [seed, rows] : by_seed) {
    v1::Run& run = *request.add_runs();
    ASSIGN_OR_RETURN(run, resolver.Resolve(rows));
    run.set_cell_index(cell.cell.index());
    run.set_seed(seed);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Draft> DraftFromTable(std::string bytes, const Options& options,
                                     std::span<const std::string> other_metrics) {
  ASSIGN_OR_RETURN(tables::Table table,
                   tables::ReadTable(std::move(bytes), WantedColumns(options)));
  Sheet sheet(std::move(table), options.decimal);
  ASSIGN_OR_RETURN(const Roles roles, AssignRoles(sheet, options));
  RETURN_IF_ERROR(KeepRuns(sheet, roles.axes[0].column));
  std::vector<int64_t> seeds;
  if (roles.seed) {
    ASSIGN_OR_RETURN(seeds, ReadSeedColumn(sheet, *roles.seed));
  }
  ASSIGN_OR_RETURN(std::vector<Reading> readings, TakeReadings(sheet, roles));
  for (const std::string& metric : other_metrics) {
    if (tables::BareKey(metric) == tables::BareKey(roles.metric)) continue;
    RETURN_IF_ERROR(ReadOtherMetric(sheet, metric, readings));
  }
  if (roles.is_own_export) ReadExportedMetrics(sheet, roles, readings);
  ASSIGN_OR_RETURN(const std::vector<CellRows> cells, GroupIntoCells(sheet, roles));

  Draft draft;
  v1::SweepSpec& spec = *draft.request.mutable_spec();
  if (!roles.seed && cells.size() < sheet.rows().size()) {
    RETURN_IF_ERROR(CheckRowsAreRepeats(sheet, roles, readings, cells));
    NoteLackOfSeeds(sheet);
    spec.mutable_seeds()->set_from_rows(true);
  }
  RepeatResolver resolver(sheet, roles, readings, options.duplicates);
  for (const CellRows& cell : cells) {
    v1::Cell& added = *draft.request.add_cells();
    added = cell.cell;
    if (roles.is_own_export) added.set_parameters(ExportedParameters(sheet, cell));
    RETURN_IF_ERROR(AddRuns(cell, seeds, resolver, draft.request));
  }
  resolver.NoteOutcome();

  spec.mutable_judging()->set_metric(roles.metric);
  if (roles.is_own_export) spec.mutable_judging()->set_goal(NaturalGoal(roles.metric));
  for (const AxisColumn& axis : roles.axes) {
    if (!draft.axis_columns.empty()) spec.add_grid()->set_name(axis.axis);
    draft.axis_columns.push_back(sheet.table().columns[axis.column]);
  }
  draft.notes = sheet.notes();
  return draft;
}

}  // namespace fairsweep::importer
