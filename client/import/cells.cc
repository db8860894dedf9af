#include "client/import/cells.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/import/labels.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

absl::StatusOr<Labels> ReadAxis(Sheet& sheet, const AxisColumn& axis) {
  const size_t column = axis.column;
  const Setting* setting = FindSetting(axis.axis);
  if (setting == nullptr) setting = FindSetting(KnownAxis(sheet.table().columns[column]));
  ASSIGN_OR_RETURN(Labels labels, ReadLabels(sheet, column, setting));
  if (labels.texts.empty()) return sheet.ColumnError(column, "is empty");
  std::vector<size_t> blank;
  std::ranges::copy_if(sheet.rows(), std::back_inserter(blank),
                       [&](size_t row) { return labels.of_row[row] == Labels::kNone; });
  sheet.NoteRows(blank, absl::StrCat("with no ", sheet.NameOf(column)),
                 "that axis does not apply there, so they are compared at each of its values");
  return labels;
}

// Each architecture's family. One row that names it is enough.
absl::StatusOr<std::vector<std::string>> ReadFamilies(Sheet& sheet, size_t column,
                                                      const Labels& architectures) {
  ASSIGN_OR_RETURN(const Labels labels, ReadLabels(sheet, column));
  std::vector<std::string> families(architectures.texts.size());
  for (const size_t row : sheet.rows()) {
    if (labels.of_row[row] == Labels::kNone) continue;
    const std::string& family = labels.texts[labels.of_row[row]];
    std::string& known = families[architectures.of_row[row]];
    if (known.empty()) known = family;
    if (known == family) continue;
    return sheet.FieldError(
        row, column,
        absl::StrCat(Quote(architectures.texts[architectures.of_row[row]]), " is of family ",
                     Quote(family), " here, but of ", Quote(known), " above"));
  }
  const auto lacking = std::ranges::find(families, "");
  if (lacking == families.end() || labels.texts.empty()) return families;
  return sheet.ColumnError(
      column,
      absl::StrCat("gives no family for ", Quote(architectures.texts[lacking - families.begin()])));
}

}  // namespace

absl::StatusOr<std::vector<CellRows>> GroupIntoCells(Sheet& sheet, const Roles& roles,
                                                     std::span<const int64_t> seeds) {
  std::vector<Labels> axes;
  for (const AxisColumn& axis : roles.axes) {
    ASSIGN_OR_RETURN(axes.emplace_back(), ReadAxis(sheet, axis));
  }
  std::vector<std::string> families(axes[0].texts.size());
  if (roles.family) {
    ASSIGN_OR_RETURN(families, ReadFamilies(sheet, *roles.family, axes[0]));
  }

  std::map<std::vector<int>, std::vector<size_t>> rows_at;
  std::vector<int> place(axes.size());
  for (const size_t row : sheet.rows()) {
    std::ranges::transform(axes, place.begin(),
                           [&](const Labels& axis) { return axis.of_row[row]; });
    rows_at[place].push_back(row);
  }
  std::vector<CellRows> cells;
  for (auto& [labels, rows] : rows_at) {
    v1::Cell cell;
    cell.set_index(static_cast<int>(cells.size()));
    cell.set_family(families[labels[0]]);
    for (size_t axis = 0; axis < axes.size(); ++axis) {
      if (labels[axis] == Labels::kNone) continue;
      (*cell.mutable_axes())[roles.axes[axis].axis] = axes[axis].texts[labels[axis]];
    }
    std::map<int64_t, std::vector<size_t>> by_seed;
    for (const size_t row : rows) {
      const int64_t seed = seeds.empty() ? std::ssize(by_seed) : seeds[row];
      by_seed[seed].push_back(row);
    }
    cells.push_back({std::move(cell), std::move(rows), std::move(by_seed)});
  }
  return cells;
}

}  // namespace fairsweep::importer
