#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/import/claims_file.h"
#include "client/import/own_export.h"
#include "client/render/csv_columns.h"
#include "client/tables/table.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/comparison.h"
#include "common/planning/seeds.h"
#include "common/rpc/convert.h"

namespace fairsweep::importer {
namespace {

// Of the cells that have runs.
struct SeedCounts {
  bool Fit(const v1::SeedRange& range) const {
    return range.min() <= fewest && most <= range.max();
  }

  int fewest = 0;
  int most = 0;
  // Whether the seeds are 0, 1, 2 and so on, as those of a count or a range are.
  bool are_counted = true;
};

SeedCounts CountSeeds(const v1::ImportResultsRequest& request) {
  std::map<int, int> per_cell;
  for (const v1::Run& run : request.runs()) ++per_cell[run.cell_index()];
  if (per_cell.empty()) return {};
  const auto [fewest, most] = std::ranges::minmax(per_cell | std::views::values);
  return {fewest, most, std::ranges::all_of(request.runs(), [&](const v1::Run& run) {
            return run.seed() < most;
          })};
}

// What every row has in that column. Exports that were joined may disagree.
absl::StatusOr<std::string> CommonField(const Sheet& sheet, std::string_view name) {
  const std::optional<size_t> column = sheet.ColumnCalled(name);
  std::string_view common;
  for (const size_t row : sheet.rows()) {
    const std::string_view text = column ? sheet.At(row, *column) : "";
    if (common.empty()) common = text;
    if (text.empty() || text == common) continue;
    return sheet.FieldError(row, *column,
                            absl::StrCat(Quote(text), " here, but ", Quote(common),
                                         " above; import each sweep's export on its own"));
  }
  return std::string(common);
}

// The largest that a row gives. Unset if the export has none.
absl::StatusOr<std::optional<int>> ReadLookCount(const Sheet& sheet) {
  constexpr double kMostLooks = 1e6;
  const std::optional<size_t> column = sheet.ColumnCalled(csv_columns::kLookCount);
  std::optional<int> most;
  for (const size_t row : sheet.rows()) {
    if (!column || sheet.At(row, *column).empty()) continue;
    const double count = sheet.GuessNumber(row, *column).value_or(0);
    if (count < 1 || count > kMostLooks) {
      return sheet.FieldError(
          row, *column, absl::StrCat(Quote(sheet.At(row, *column)), " is not a count of looks"));
    }
    most = std::max(most.value_or(1), static_cast<int>(count));
  }
  return most;
}

// Unset if its row is gone, or there are several, or a spreadsheet has cut it short.
std::optional<v1::SweepSpec> ReadStoredDesign(const Sheet& sheet) {
  const absl::StatusOr<std::string> json = CommonField(sheet, csv_columns::kDesign);
  v1::SweepSpec design;
  if (!json.ok() || !FromJson(*json, design).ok() || !design.has_judging()) return std::nullopt;
  SpellOutStoredDefaults(design);
  return design;
}

// The user may have dropped rows or columns, or chosen other axes or another metric.
void AdoptDesign(Sheet& sheet, const v1::SweepSpec& design, v1::ImportResultsRequest& request) {
  v1::SweepSpec& spec = *request.mutable_spec();
  const bool is_its_metric = design.judging().metric() == spec.judging().metric();
  *spec.mutable_judging() = JudgingOf(spec.judging().metric(), design.judging());
  if (std::ranges::count(spec.grid(), spec.judging().across(), &v1::Axis::name) == 0) {
    spec.mutable_judging()->clear_across();
    spec.mutable_judging()->clear_scale();
  }
  for (const v1::Axis& axis : spec.grid()) {
    if (std::ranges::count(design.best_of(), axis.name()) > 0) spec.add_best_of(axis.name());
  }
  *spec.mutable_datasets() = design.datasets();
  spec.mutable_seeds()->set_from_rows(design.seeds().from_rows());
  if (design.seeds().has_range() && CountSeeds(request).Fit(design.seeds().range())) {
    *spec.mutable_seeds()->mutable_range() = design.seeds().range();
  } else {
    spec.mutable_judging()->set_look_rule(
        design.seeds().has_range() ? v1::LOOK_RULE_EVEN : design.judging().look_rule());
  }
  const std::vector<v1::Cell> cells(request.cells().begin(), request.cells().end());
  std::vector<std::string> unused;
  if (spec.judging().compare().empty() ||
      (is_its_metric && ResolveClaims(spec, cells, unused).ok())) {
    return;
  }
  spec.mutable_judging()->clear_compare();
  sheet.Note("the export's claims are about other cells or another metric, so they are not used");
}

// A sweep that stopped at one look had passed a test that paid for the later ones too, so it is
// enough to pay for the looks up to its seeds.
void InferLooks(Sheet& sheet, const v1::Seeds& written, v1::ImportResultsRequest& request) {
  const SeedCounts counts = CountSeeds(request);
  if (counts.most == 0) return;
  const bool is_written = written.choice_case() != v1::Seeds::CHOICE_NOT_SET;
  v1::SeedRange range = written.range();
  if (written.has_range()) {
    if (counts.Fit(range)) *request.mutable_spec()->mutable_seeds()->mutable_range() = range;
  } else if (is_written) {
    range.set_min(written.has_list() ? written.list().values_size() : written.count());
  } else {
    constexpr int kUsualStart = 3;
    range.set_min(counts.are_counted ? std::clamp(counts.fewest, 2, kUsualStart) : counts.most);
  }
  range.set_max(std::max({range.min(), range.max(), counts.most}));
  request.set_look_count(static_cast<int>(LooksOf(range).size()));
  if (is_written || request.look_count() == 1) return;
  sheet.Note(absl::StrCat("this export does not say how often its verdicts were looked at, so the ",
                          request.look_count(), " looks of a range up to ", counts.most,
                          " seeds are paid for; if its seeds were fixed, pass its sweep file as "
                          "--claims"));
}

}  // namespace

void SpellOutStoredDefaults(v1::SweepSpec& spec) {
  if (spec.judging().look_rule() != v1::LOOK_RULE_UNSPECIFIED) return;
  spec.mutable_judging()->set_look_rule(v1::LOOK_RULE_EVEN);
}

absl::Status RestoreDesign(Sheet& sheet, const v1::Seeds& written,
                           v1::ImportResultsRequest& request) {
  ASSIGN_OR_RETURN(const std::string metric, CommonField(sheet, "metric"));
  ASSIGN_OR_RETURN(const std::string goal, CommonField(sheet, csv_columns::kGoal));
  ASSIGN_OR_RETURN(const std::optional<int> look_count, ReadLookCount(sheet));
  v1::SweepSpec& spec = *request.mutable_spec();
  const std::optional<v1::SweepSpec> design = ReadStoredDesign(sheet);
  if (design) {
    AdoptDesign(sheet, *design, request);
  } else {
    // Equal shares are right whichever look the seeds are those of.
    spec.mutable_judging()->set_look_rule(v1::LOOK_RULE_EVEN);
  }
  if (!design && look_count) {
    sheet.Note(absl::StrCat("column ", Quote(csv_columns::kDesign),
                            " does not hold one whole design, so the sweep's claims and rule are "
                            "not known; its looks are still paid for"));
  }
  if (look_count) {
    request.set_look_count(std::max(*look_count, PlannedLookCount(spec)));
  } else if (!spec.seeds().has_range()) {
    InferLooks(sheet, written, request);
  }
  if (metric == spec.judging().metric()) {
    const std::string key = tables::NameKey(goal);
    if (key == "maximize") spec.mutable_judging()->set_goal(v1::GOAL_MAXIMIZE);
    if (key == "minimize") spec.mutable_judging()->set_goal(v1::GOAL_MINIMIZE);
  }
  return absl::OkStatus();
}

}  // namespace fairsweep::importer
