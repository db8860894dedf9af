#include "client/import/independence.h"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/import/labels.h"
#include "client/import/run_rows.h"
#include "client/import/sheet.h"
#include "client/import/steps.h"
#include "client/tables/table.h"
#include "client/tables/text.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

// For each cell with several, the rows that are each the one result of a seed. Where a seed has
// more, they are a curve or --duplicates has its say.
std::vector<RowGroup> RowsThatCount(std::span<const Reading> readings,
                                    std::span<const CellRows> cells) {
  const auto is_result = [&](size_t row) { return readings[row].is_result(); };
  std::vector<RowGroup> groups;
  for (const CellRows& cell : cells) {
    RowGroup rows;
    for (const RowGroup& seed : cell.by_seed | std::views::values) {
      if (std::ranges::count_if(seed, is_result) != 1) continue;
      rows.push_back(*std::ranges::find_if(seed, is_result));
    }
    std::ranges::sort(rows);
    if (rows.size() > 1) groups.push_back(std::move(rows));
  }
  return groups;
}

// The largest group of rows that agree in all the columns. A row with none of them is on its own.
RowGroup SharingASeed(const Sheet& sheet, const RowGroup& rows,
                      std::span<const size_t> seed_columns) {
  std::map<std::vector<std::string_view>, RowGroup> by_seed;
  RowGroup largest;
  for (const size_t row : rows) {
    std::vector<std::string_view> seed;
    for (const size_t column : seed_columns) seed.push_back(sheet.At(row, column));
    if (!std::ranges::all_of(seed, IsBlank)) by_seed[seed].push_back(row);
  }
  for (const auto& [seed, sharing] : by_seed) {
    if (sharing.size() > largest.size()) largest = sharing;
  }
  return largest;
}

// Whether the rows have different values, and not just different spellings.
bool Differ(const Sheet& sheet, const RowGroup& rows, size_t column, bool blank_is_a_value) {
  std::set<std::pair<std::optional<double>, std::string>> values;
  std::optional<std::string_view> previous;
  for (const size_t row : rows) {
    const std::string_view text = sheet.At(row, column);
    if (std::exchange(previous, text) == text || (IsBlank(text) && !blank_is_a_value)) continue;
    const std::optional<double> number = sheet.GuessNumber(row, column);
    values.emplace(number, number || IsBlank(text) ? "" : tables::Fold(text));
    if (values.size() > 1) return true;
  }
  return false;
}

// Whether the rows are several different ones, each of which is there as often as the others.
bool AreCopies(const Sheet& sheet, const RowGroup& rows) {
  std::map<std::vector<std::string_view>, int> copies;
  for (const size_t row : rows) {
    std::vector<std::string_view> fields(sheet.table().columns.size());
    for (size_t column = 0; column < fields.size(); ++column) {
      fields[column] = sheet.At(row, column);
    }
    ++copies[fields];
  }
  const auto [fewest, most] = std::ranges::minmax(copies | std::views::values);
  return copies.size() > 1 && fewest > 1 && fewest == most;
}

struct PooledSetting {
  size_t column = 0;
  ColumnKind kind = ColumnKind::kSetting;
  // The cells in which it varies, and the first of them.
  size_t cell_count = 0;
  const RowGroup* rows = nullptr;
};

// Those that are known by name come first.
std::vector<PooledSetting> FindPooledSettings(const Sheet& sheet, const Roles& roles,
                                              std::span<const RowGroup> cells,
                                              bool blank_is_a_value) {
  std::vector<PooledSetting> found;
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    if (roles.IsAccountedFor(column)) continue;
    PooledSetting setting{.column = column};
    for (const RowGroup& rows : cells) {
      if (!Differ(sheet, rows, column, blank_is_a_value)) continue;
      if (setting.cell_count++ == 0) setting.rows = &rows;
    }
    if (setting.cell_count == 0) continue;
    setting.kind = KindOf(sheet, column);
    if (setting.kind == ColumnKind::kSetting || setting.kind == ColumnKind::kLikelySetting) {
      found.push_back(setting);
    }
  }
  std::ranges::stable_sort(found, {}, &PooledSetting::kind);
  return found;
}

absl::Status PoolingError(const Sheet& sheet, std::span<const PooledSetting> settings,
                          std::string_view advice_on_seeds) {
  constexpr size_t kMostNamed = 8;
  const PooledSetting& first = settings[0];
  std::vector<std::string> others;
  for (const PooledSetting& other : settings.subspan(1) | std::views::take(kMostNamed)) {
    others.push_back(sheet.NameOf(other.column));
  }
  const char* likewise = others.size() == 1 ? ", as does " : ", as do ";
  const auto row = std::ranges::find_if(*first.rows, [&](size_t one) {
    return sheet.At(one, first.column) != sheet.At(first.rows->front(), first.column);
  });
  return sheet.FieldError(
      *row, first.column,
      absl::StrCat("it varies within a cell (", sheet.DescribeLines(*first.rows), ")",
                   others.empty() ? "" : likewise, absl::StrJoin(others, ", "),
                   ", so the rows are settings or tasks and not seeds.\nAdd ",
                   others.empty() ? "it" : "them", " to --by", advice_on_seeds,
                   ". If a column makes no difference, name it under --pool."));
}

// The user has said what the seeds are. A column of seeds can still run across a search or across
// tasks, while any other column is their word that the rows are repeats.
absl::Status CheckNamedSeeds(Sheet& sheet, const Roles& roles, std::span<const RowGroup> cells) {
  std::vector<PooledSetting> settings =
      FindPooledSettings(sheet, roles, cells, /*blank_is_a_value=*/false);
  std::erase_if(settings,
                [](const PooledSetting& one) { return one.kind != ColumnKind::kSetting; });
  if (!settings.empty() && NamesSeeds(sheet.table().columns[*roles.seed]) &&
      2 * settings[0].cell_count >= cells.size()) {
    return PoolingError(sheet, settings, "");
  }
  for (const PooledSetting& setting : settings) {
    sheet.Note(absl::StrCat("column ", sheet.NameOf(setting.column), " varies within a cell (",
                            sheet.DescribeLines(*setting.rows),
                            "); if it is a setting, add it to --by"));
  }
  return absl::OkStatus();
}

absl::Status CheckRowsAsSeeds(const Sheet& sheet, const Roles& roles,
                              std::span<const RowGroup> cells) {
  std::vector<size_t> seed_columns = FindSeedColumns(sheet);
  // Seeds of evaluation say nothing of how training varies.
  const auto is_of_evaluation = [&](size_t column) {
    return AnyIsAmong(tables::WordsOf(sheet.table().columns[column]),
                      "eval evaluation test inference sampling decoding");
  };
  if (!std::ranges::all_of(seed_columns, is_of_evaluation)) {
    std::erase_if(seed_columns, is_of_evaluation);
  }
  std::vector<RowGroup> sharing;
  bool seeds_differ = true;
  for (const RowGroup& rows : cells) {
    RowGroup largest = SharingASeed(sheet, rows, seed_columns);
    seeds_differ &= largest.size() == 1;
    if (largest.size() > 1) sharing.push_back(std::move(largest));
  }
  const std::string pass_seed =
      absl::StrCat("--seed ", seed_columns.empty() ? "COL" : sheet.NameOf(seed_columns[0]));

  for (size_t column = 0; column < sheet.table().columns.size() && !seeds_differ; ++column) {
    if (roles.IsAccountedFor(column) || !NamesProgress(sheet.table().columns[column])) continue;
    const std::vector<RowGroup> logged = LoggedGroups(sheet, cells, column);
    // One cell of many may have stopped early at steps that look like a log.
    if (2 * logged.size() < cells.size()) continue;
    return sheet.FieldError(
        logged[0][1], column,
        absl::StrCat("it counts up within a cell (", sheet.DescribeLines(logged[0]),
                     "), so the rows are stages of a run and not seeds.\nPass ", pass_seed,
                     " --duplicates last to judge each run's last stage, or add it to --by. If it "
                     "numbers independent runs, pass it as --seed."));
  }
  const std::vector<PooledSetting> settings =
      FindPooledSettings(sheet, roles, cells, /*blank_is_a_value=*/!seeds_differ);
  if (!settings.empty()) {
    return PoolingError(sheet, settings,
                        seed_columns.empty() ? ". A column that numbers the repeats is for --seed"
                                             : absl::StrCat(", and pass ", pass_seed));
  }
  if (std::ranges::all_of(cells, [&](const RowGroup& rows) { return AreCopies(sheet, rows); })) {
    return sheet.FieldError(cells[0].back(), roles.value,
                            "every row is there more than once, and a run counts once.\nRemove the "
                            "copies, or number the runs in a column and pass it as --seed.");
  }
  if (sharing.empty() || roles.IsAccountedFor(seed_columns[0])) return absl::OkStatus();
  return sheet.FieldError(
      sharing[0][1], seed_columns[0],
      absl::StrCat("rows of one cell share a seed (", sheet.DescribeLines(sharing[0]),
                   "), and a seed counts once.\nPass ", pass_seed,
                   ". If the runs did not use this column, name it under --pool."));
}

}  // namespace

absl::Status CheckSeedsAreSeeds(Sheet& sheet, const Roles& roles, std::span<const Reading> readings,
                                std::span<const CellRows> cells) {
  const std::vector<RowGroup> groups = RowsThatCount(readings, cells);
  if (groups.empty()) return absl::OkStatus();
  return roles.seed ? CheckNamedSeeds(sheet, roles, groups)
                    : CheckRowsAsSeeds(sheet, roles, groups);
}

}  // namespace fairsweep::importer
