#include "client/import/seed_column.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/import/column_kinds.h"
#include "client/import/labels.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

bool IsEmptyColumn(const Sheet& sheet, size_t column) {
  return std::ranges::all_of(sheet.rows(),
                             [&](size_t row) { return IsBlank(sheet.At(row, column)); });
}

// "; did you mean --seed 'training_seed'?", or nothing.
std::string SuggestSeedColumns(const Sheet& sheet) {
  std::vector<std::string> names;
  for (const size_t column : FindSeedColumns(sheet) | std::views::take(3)) {
    names.push_back(sheet.NameOf(column));
  }
  if (names.empty()) return "";
  return absl::StrCat("; did you mean --seed ", absl::StrJoin(names, " or "), "?");
}

}  // namespace

std::vector<size_t> FindSeedColumns(const Sheet& sheet) {
  std::vector<size_t> columns;
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    if (NamesSeeds(sheet.table().columns[column]) && !IsEmptyColumn(sheet, column)) {
      columns.push_back(column);
    }
  }
  return columns;
}

absl::StatusOr<std::vector<int64_t>> ReadSeedColumn(Sheet& sheet, size_t column) {
  if (IsEmptyColumn(sheet, column)) {
    return sheet.ColumnError(column, absl::StrCat("is empty", SuggestSeedColumns(sheet)));
  }
  sheet.LeaveOut([&](size_t row) { return IsBlank(sheet.At(row, column)); },
                 absl::StrCat("with no ", sheet.NameOf(column)));
  ASSIGN_OR_RETURN(const Labels labels, ReadLabels(sheet, column));
  std::vector<int64_t> numbers(labels.texts.size());
  for (size_t label = 0; label < numbers.size(); ++label) {
    if (absl::SimpleAtoi(labels.texts[label], &numbers[label]) && numbers[label] >= 0) continue;
    std::iota(numbers.begin(), numbers.end(), 0);
    sheet.Note(absl::StrCat("column ", sheet.NameOf(column), " has seeds such as ",
                            Quote(labels.texts[label]), ", so all are numbered from 0"));
    break;
  }
  std::vector<int64_t> seeds(labels.of_row.size());
  for (const size_t row : sheet.rows()) seeds[row] = numbers[labels.of_row[row]];
  return seeds;
}

void NoteLackOfSeeds(Sheet& sheet) {
  sheet.Note(absl::StrCat("with no --seed, each row counts as a seed of its own",
                          SuggestSeedColumns(sheet)));
}

}  // namespace fairsweep::importer
