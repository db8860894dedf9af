#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/import/cells.h"
#include "client/import/independence.h"
#include "client/import/load.h"
#include "client/import/own_export.h"
#include "client/import/readings.h"
#include "client/import/repeats.h"
#include "client/import/reshape.h"
#include "client/import/roles.h"
#include "client/import/run_rows.h"
#include "client/import/sheet.h"
#include "client/import/summaries.h"
#include "client/import/tasks.h"
#include "client/tables/read_table.h"
#include "client/tables/table.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"

namespace fairsweep::importer {
namespace {

// Adds to the readings the metrics that claims name, and all of an export's.
absl::StatusOr<std::vector<MetricColumn>> ReadOtherMetrics(Sheet& sheet, const ClaimsFile& claims,
                                                           Roles& roles,
                                                           std::vector<Reading>& readings) {
  std::vector<MetricColumn> metrics;
  if (roles.is_own_export) metrics = ReadExportedMetrics(sheet, roles, readings);
  for (const std::string& metric : claims.metrics) {
    if (tables::BareKey(metric) == tables::BareKey(roles.metric)) continue;
    ASSIGN_OR_RETURN(const size_t column, FindMetricColumn(sheet.table(), metric));
    if (column == roles.value) {
      return sheet.ColumnError(
          column, absl::StrCat("holds ", Quote(roles.metric), ", and none holds ", Quote(metric)));
    }
    RETURN_IF_ERROR(ReadOtherMetric(sheet, metrics.emplace_back(metric, column), readings));
    roles.free_to_vary.push_back(column);
  }
  return metrics;
}

// Its trials would pass for cells, and the fresh seeds of one pick for independent tunings.
absl::Status RefuseRounds(const Sheet& sheet) {
  const std::optional<size_t> phase = sheet.ColumnCalled("phase");
  if (!phase || !sheet.ColumnCalled("round")) return absl::OkStatus();
  for (const size_t row : sheet.rows()) {
    if (sheet.At(row, *phase) != kTuningPhase && sheet.At(row, *phase) != kConfirmingPhase) {
      return absl::OkStatus();
    }
  }
  return sheet.ColumnError(*phase,
                           "holds a tuned sweep's phases, and a table lacks its ranges and rungs; "
                           "import the file of `fairsweep export --format json`");
}

absl::Status AddCells(const Sheet& sheet, const Roles& roles, std::span<const CellRows> cells,
                      RepeatResolver& resolver, v1::ImportResultsRequest& request) {
  for (const CellRows& cell : cells) {
    v1::Cell& added = *request.add_cells();
    added = cell.cell;
    if (roles.is_own_export) added.set_parameters(ExportedParameters(sheet, cell));
    if (!added.summaries().empty()) continue;
    for (const auto& [seed, rows] : cell.by_seed) {
      v1::Run& run = *request.add_runs();
      ASSIGN_OR_RETURN(run, resolver.Resolve(rows));
      run.set_cell_index(added.index());
      run.set_seed(seed);
      if (roles.is_own_export) AddExportedHistory(sheet, roles, rows.back(), run);
    }
  }
  resolver.NoteOutcome();
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Draft> DraftFromTable(std::string bytes, Options options, const ClaimsFile& claims) {
  ASSIGN_OR_RETURN(tables::Table table,
                   tables::ReadTable(std::move(bytes), WantedColumns(options)));
  ASSIGN_OR_RETURN(table, MakeLong(std::move(table), options));
  Sheet sheet(SplitPlusMinus(std::move(table), options), options.decimal);
  RETURN_IF_ERROR(RefuseRounds(sheet));
  ASSIGN_OR_RETURN(Roles roles, AssignRoles(sheet, options));
  RETURN_IF_ERROR(KeepRuns(sheet, roles));
  std::vector<int64_t> seeds;
  if (roles.seed) {
    ASSIGN_OR_RETURN(seeds, ReadSeedColumn(sheet, *roles.seed));
  }
  ASSIGN_OR_RETURN(std::vector<Reading> readings, TakeReadings(sheet, roles));
  ASSIGN_OR_RETURN(const auto other_metrics, ReadOtherMetrics(sheet, claims, roles, readings));
  ASSIGN_OR_RETURN(std::vector<CellRows> cells, GroupIntoCells(sheet, roles, seeds));

  if (!roles.is_own_export) RETURN_IF_ERROR(CheckLikeForLike(sheet, roles, readings, cells));

  if (!options.across.empty()) RETURN_IF_ERROR(CheckOneDirection(sheet));

  Draft draft;
  v1::SweepSpec& spec = *draft.request.mutable_spec();
  if (HoldsSummaries(sheet, roles, options, cells)) {
    RETURN_IF_ERROR(ReadSummaries(sheet, roles, options, other_metrics, readings, cells));
  } else if (!roles.is_own_export) {
    RETURN_IF_ERROR(CheckSeedsAreSeeds(sheet, roles, readings, cells));
    spec.mutable_seeds()->set_from_rows(!roles.seed && cells.size() < sheet.rows().size());
    if (spec.seeds().from_rows()) NoteLackOfSeeds(sheet);
  }
  v1::Judging wanted = JudgingOf(roles.metric, claims.spec.judging());
  wanted.set_goal(GoalOf(wanted, options));
  RepeatResolver resolver(sheet, roles, readings, cells, options.duplicates, wanted);
  RETURN_IF_ERROR(AddCells(sheet, roles, cells, resolver, draft.request));

  spec.mutable_judging()->set_metric(roles.metric);
  if (resolver.has_curves()) spec.mutable_judging()->set_result(wanted.result());
  for (const AxisColumn& axis : roles.axes) {
    if (!draft.axis_columns.empty()) spec.add_grid()->set_name(axis.axis);
    draft.axis_columns.push_back(sheet.table().columns[axis.column]);
  }
  if (roles.is_own_export) {
    RETURN_IF_ERROR(RestoreDesign(sheet, claims.spec.seeds(), draft.request));
  }
  draft.notes = sheet.notes();
  return draft;
}

}  // namespace fairsweep::importer
