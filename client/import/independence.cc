#include "client/import/independence.h"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/import/labels.h"
#include "client/import/seed_column.h"
#include "client/tables/columns.h"
#include "client/tables/numerals.h"

namespace fairsweep::importer {
namespace {

using Rows = std::vector<size_t>;

constexpr auto kProgressNames = std::to_array<std::string_view>(
    {"epoch", "epochs", "step", "steps", "iter", "iters", "iteration", "iterations", "timestep",
     "timesteps", "checkpoint", "tokens_seen"});

// "epoch", "_step", "trainer/global_step". A metric such as "loss_step" passes, but never counts
// up.
bool NamesProgress(std::string_view column) {
  const std::string key = absl::StrCat("_", tables::NameKey(column));
  return std::ranges::any_of(kProgressNames, [&](std::string_view name) {
    return key.ends_with(absl::StrCat("_", name));
  });
}

// Empty unless every row has a number.
std::vector<double> NumbersIn(const Sheet& sheet, const Rows& rows, size_t column) {
  std::vector<double> numbers;
  for (const size_t row : rows) {
    const std::string_view text = sheet.At(row, column);
    std::optional<double> number = tables::ParseNumeral(text, tables::DecimalMark::kPoint);
    if (!number) number = tables::ParseNumeral(text, tables::DecimalMark::kComma);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

// As 0, 1, 2 and 100, 200, 300 do, in any order and any number of times.
bool CountsFromTheStart(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  if (values.size() < 3) return false;
  const double stride = values[1] - values[0];
  const auto is_off = [&](double a, double b) { return b - a != stride; };
  return values[0] >= 0 && values[0] <= stride &&
         std::ranges::adjacent_find(values, is_off) == values.end();
}

// The cells in which the column reads as a log. The epochs at which independent runs stopped early
// differ too, but follow no pattern.
std::vector<Rows> LoggedCells(const Sheet& sheet, const std::vector<Rows>& cells, size_t column) {
  constexpr size_t kTooLongForChance = 5;
  std::vector<std::vector<double>> series;
  std::map<std::vector<double>, int> cells_with;
  for (const Rows& rows : cells) ++cells_with[series.emplace_back(NumbersIn(sheet, rows, column))];
  std::vector<Rows> logged;
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    const std::vector<double>& values = series[cell];
    if (values.empty()) continue;
    const bool rises = std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
    if (CountsFromTheStart(values) ||
        (rises && (values.size() >= kTooLongForChance || cells_with[values] > 1))) {
      logged.push_back(cells[cell]);
    }
  }
  return logged;
}

// The largest group of rows that agree in all the columns. A row with none of them is on its own.
Rows SharingASeed(const Sheet& sheet, const Rows& rows, std::span<const size_t> seed_columns) {
  std::map<std::vector<std::string_view>, Rows> by_seed;
  Rows largest;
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

// A setting takes few values, unlike a time or a metric.
bool LooksLikeASetting(const Sheet& sheet, size_t column) {
  return IsKnownSetting(sheet.table().columns[column]) ||
         (2 * sheet.CountDistinct(sheet.rows(), column) <= sheet.rows().size() &&
          !NumbersIn(sheet, sheet.rows(), column).empty());
}

}  // namespace

absl::Status CheckRowsAreRepeats(const Sheet& sheet, const Roles& roles,
                                 std::span<const Reading> readings,
                                 std::span<const CellRows> cells) {
  const std::vector<size_t> seed_columns = FindSeedColumns(sheet);
  std::vector<Rows> pooled;
  std::vector<Rows> sharing;
  bool seeds_differ = true;
  for (const CellRows& cell : cells) {
    Rows rows = cell.rows;
    std::erase_if(rows, [&](size_t row) { return !readings[row].is_result(); });
    if (rows.size() < 2) continue;
    seeds_differ &= sharing.emplace_back(SharingASeed(sheet, rows, seed_columns)).size() == 1;
    pooled.push_back(std::move(rows));
  }
  if (seeds_differ) return absl::OkStatus();

  // A stray rerun in one cell of many does not make the table something else.
  const auto is_the_rule = [&](const std::vector<Rows>& showing) {
    return 2 * showing.size() >= pooled.size();
  };
  const std::string otherwise =
      " If the rows are independent runs after all, pass --seed with a column that tells them "
      "apart.";
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    if (roles.Uses(column)) continue;
    if (NamesProgress(sheet.table().columns[column])) {
      const std::vector<Rows> logged = LoggedCells(sheet, pooled, column);
      if (is_the_rule(logged)) {
        return sheet.FieldError(
            logged[0][1], column,
            absl::StrCat("it counts up within a cell (", sheet.DescribeLines(logged[0]),
                         "), so the rows are stages of a run and not seeds.\nKeep only each run's "
                         "last row, as --seed COL --duplicates last does, or add it to --by.",
                         otherwise));
      }
    }
    std::vector<Rows> varying;
    std::ranges::copy_if(sharing, std::back_inserter(varying),
                         [&](const Rows& rows) { return sheet.CountDistinct(rows, column) > 1; });
    if (is_the_rule(varying) && LooksLikeASetting(sheet, column)) {
      return sheet.FieldError(
          varying[0][1], column,
          absl::StrCat(
              "it varies within a cell while ", sheet.NameOf(seed_columns[0]), " does not (",
              sheet.DescribeLines(varying[0]),
              "), so the rows are settings and not seeds.\nAdd it to --by, and pass --seed ",
              sheet.NameOf(seed_columns[0]), ".", otherwise));
    }
  }
  return absl::OkStatus();
}

}  // namespace fairsweep::importer
