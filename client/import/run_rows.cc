#include "client/import/run_rows.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>
#include <string>
#include <string_view>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/import/labels.h"
#include "client/import/sheet.h"
#include "client/tables/table.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

// "mean", "Std. Dev.", "avg (3 seeds)", "95% CI". A run may be called "mean-pool-3".
bool NamesAStatistic(std::string_view label) {
  constexpr std::string_view kStatistics =
      "mean means avg average median std sd stdev stddev deviation se sem stderr ci var variance "
      "min max minimum maximum best worst sum total totals count all overall iqm 25% 50% 75%";
  constexpr std::string_view kFillers = "± + and dev standard grand of over across seeds runs 95%";
  const std::vector<std::string> words = tables::WordsOf(label.substr(0, label.find('(')));
  return AnyIsAmong(words, kStatistics) && std::ranges::all_of(words, [&](const std::string& word) {
           return IsAmong(word, kStatistics) || IsAmong(word, kFillers);
         });
}

void LeaveOutSummaries(Sheet& sheet, size_t column) {
  const auto is_summary = [&](size_t row) { return NamesAStatistic(sheet.At(row, column)); };
  // A column of nothing else is about something else.
  if (std::ranges::all_of(sheet.rows(), is_summary)) return;
  sheet.LeaveOut(is_summary, absl::StrCat("whose ", sheet.NameOf(column), " names a summary"));

  // The list has no word of other languages. A run's name may have digits or not.
  const auto has_digit = [&](size_t row) {
    return sheet.At(row, column).find_first_of("0123456789") != std::string_view::npos;
  };
  const bool holds_seeds = NamesSeeds(sheet.table().columns[column]);
  const auto numbered = std::ranges::count_if(sheet.rows(), [&](size_t row) {
    return holds_seeds ? has_digit(row) : sheet.GuessNumber(row, column).has_value();
  });
  if (2 * numbered < std::ssize(sheet.rows())) return;
  sheet.LeaveOut([&](size_t row) { return !has_digit(row) && !IsBlank(sheet.At(row, column)); },
                 absl::StrCat("whose ", sheet.NameOf(column), " is a word among numbers"));
}

// With no --seed. A mean is often set below its seeds with no label at all.
void LeaveOutUnseeded(Sheet& sheet, size_t architecture) {
  const std::vector<size_t> columns = FindSeedColumns(sheet);
  const auto has_seed = [&](size_t row) {
    return std::ranges::any_of(columns, [&](size_t one) { return !IsBlank(sheet.At(row, one)); });
  };
  std::set<std::string_view> seeded;
  for (const size_t row : sheet.rows()) {
    if (has_seed(row)) seeded.insert(sheet.At(row, architecture));
  }
  if (seeded.empty()) return;
  sheet.LeaveOut(
      [&](size_t row) { return !has_seed(row) && seeded.contains(sheet.At(row, architecture)); },
      absl::StrCat("with no ", sheet.NameOf(columns[0])));
}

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

absl::Status KeepRuns(Sheet& sheet, const Roles& roles) {
  const std::vector<std::string>& names = sheet.table().columns;
  const size_t architecture = roles.axes[0].column;
  const std::string_view last_title = sheet.At(sheet.rows().back(), 0);
  if (last_title != sheet.At(0, 0) &&
      IsAmong(tables::NameKey(last_title), "total totals grand_total")) {
    sheet.LeaveOut([&](size_t row) { return sheet.At(row, 0) == last_title; }, "of totals");
  }
  for (const size_t column : tables::MatchColumns(names, "lifecycle_stage")) {
    sheet.LeaveOut([&](size_t row) { return sheet.At(row, column) == "deleted"; },
                   "that MLflow has deleted");
  }
  for (size_t column = 0; column < names.size() && !roles.is_own_export; ++column) {
    if (column == roles.seed || (!roles.seed && !roles.Uses(column) && NamesRuns(names[column]))) {
      LeaveOutSummaries(sheet, column);
    }
  }
  sheet.LeaveOut([&](size_t row) { return IsBlank(sheet.At(row, architecture)); },
                 absl::StrCat("with no ", sheet.NameOf(architecture)));
  if (!roles.seed) LeaveOutUnseeded(sheet, architecture);
  return sheet.rows().empty() ? sheet.ColumnError(architecture, "is empty") : absl::OkStatus();
}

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
