#include <algorithm>
#include <map>
#include <ranges>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "client/import/independence.h"
#include "client/import/labels.h"
#include "client/import/sheet.h"
#include "client/tables/table.h"
#include "client/tables/text.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/selector.h"

namespace fairsweep::importer {
namespace {

// A task that varies within a cell is for CheckSeedsAreSeeds.
absl::Status CheckOneTask(const Sheet& sheet, size_t column, std::span<const CellRows> cells) {
  std::map<std::map<std::string, std::string>, size_t> first_rows;
  for (const CellRows& cell : cells) {
    const size_t row = cell.rows[0];
    if (sheet.CountDistinct(cell.rows, column) > 1 || IsBlank(sheet.At(row, column))) continue;
    std::map<std::string, std::string> setting(cell.cell.axes().begin(), cell.cell.axes().end());
    setting.erase(kArchitectureAxis);
    setting.erase(kFamilyAxis);
    const size_t first = first_rows.try_emplace(setting, row).first->second;
    if (tables::Fold(sheet.At(first, column)) == tables::Fold(sheet.At(row, column))) continue;
    return sheet.FieldError(
        row, column,
        absl::StrCat(Quote(sheet.At(row, column)), " would be compared with ",
                     Quote(sheet.At(first, column)), " on ", sheet.DescribeLines({&first, 1}),
                     ".\nAdd the column to --by, or name it under --pool if that is meant."));
  }
  return absl::OkStatus();
}

// A model that has collapsed is below 1% too, but then not at a hundredth of the best.
absl::Status CheckOneUnit(const Sheet& sheet, const Roles& roles,
                          std::span<const Reading> readings) {
  constexpr std::string_view kShares =
      "acc accuracy f1 auc auroc precision recall iou miou dice map em top1 top5 bleu rouge";
  constexpr double kAlike = 1.5;
  if (!AnyIsAmong(tables::WordsOf(roles.metric), kShares)) return absl::OkStatus();
  const auto value_at = [&](size_t row) { return readings[row].value; };
  std::map<std::string_view, size_t> highest;
  for (const size_t row : sheet.rows()) {
    if (readings[row].state != v1::RUN_STATE_SUCCEEDED) continue;
    size_t& known = highest.try_emplace(sheet.At(row, roles.axes[0].column), row).first->second;
    if (value_at(row) > value_at(known)) known = row;
  }
  if (highest.empty()) return absl::OkStatus();
  const size_t top = std::ranges::max(highest | std::views::values, {}, value_at);
  for (const size_t row : highest | std::views::values) {
    const double ratio = 100 * value_at(row) / value_at(top);
    if (value_at(top) > 1 && value_at(row) < 1 && ratio < kAlike && ratio > 1 / kAlike) {
      return sheet.FieldError(
          row, roles.value,
          absl::StrCat(Quote(sheet.At(row, roles.value)), " looks like a share, and ",
                       Quote(sheet.At(top, roles.value)), " on ", sheet.DescribeLines({&top, 1}),
                       " like a percentage; write all as shares, or put % after each percentage"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckLikeForLike(const Sheet& sheet, const Roles& roles,
                              std::span<const Reading> readings, std::span<const CellRows> cells) {
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    if (roles.IsAccountedFor(column) || !NamesATask(sheet.table().columns[column])) continue;
    RETURN_IF_ERROR(CheckOneTask(sheet, column, cells));
  }
  return CheckOneUnit(sheet, roles, readings);
}

}  // namespace fairsweep::importer
