#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/import/reshape.h"
#include "client/input/document.h"
#include "client/tables/table.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

// By metric, and then by seed. The metric is empty where the columns' names give none.
using SeedColumns = std::map<std::string, std::map<std::string, size_t>>;

// "seed_0" is seed 0 of no metric, and "acc (run #3)" and "run3_acc" are seed 3 of "acc".
std::optional<std::pair<std::string, std::string>> MetricAndSeed(const std::string& name) {
  constexpr std::string_view kWordsForSeed = "seed run trial rep repeat replicate fold";
  std::vector<std::string> words =
      absl::StrSplit(tables::BareKey(name), absl::ByAnyChar("_()[]#="), absl::SkipEmpty());
  for (auto word = words.begin(); word != words.end(); ++word) {
    const size_t digits = std::min(word->find_first_of("0123456789"), word->size());
    if (!IsAmong(word->substr(0, digits), kWordsForSeed)) continue;
    std::string seed = word->substr(digits);
    auto end = word + 1;
    if (seed.empty() && end != words.end()) seed = *end++;
    if (seed.empty() || !std::ranges::all_of(seed, absl::ascii_isdigit)) continue;
    words.erase(word, end);
    return std::pair(absl::StrJoin(words, "_"), seed);
  }
  return std::nullopt;
}

absl::StatusOr<SeedColumns> FindColumnsOfSeeds(const tables::Table& table, const Options& options) {
  SeedColumns found;
  if (absl::StrContains(options.seed, ',')) {
    std::set<size_t> listed;
    for (const std::string_view name : absl::StrSplit(options.seed, ',')) {
      ASSIGN_OR_RETURN(const size_t column, tables::FindColumn(table, name));
      if (listed.insert(column).second) found[""][absl::StrCat(listed.size() - 1)] = column;
    }
    return found;
  }
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const auto parts = MetricAndSeed(table.columns[column]);
    if (!parts) continue;
    const auto [entry, is_new] = found[parts->first].emplace(parts->second, column);
    if (is_new) continue;
    return ErrorAt(table.header_line,
                   absl::StrCat("columns ", Quote(table.columns[entry->second]), " and ",
                                Quote(table.columns[column]), " are both seed ", parts->second,
                                "; list the columns of seeds, as in --seed a,b,c"));
  }
  return found;
}

}  // namespace

absl::StatusOr<tables::Table> MakeLong(tables::Table table, Options& options) {
  // A column such as "acc (seed 1)" answers to the metric's name too.
  const auto holds_one_seed = [&](size_t column) {
    return table.columns[column] != options.metric && MetricAndSeed(table.columns[column]);
  };
  const bool has_seeds =
      !options.seed.empty() && !tables::MatchColumns(table.columns, options.seed).empty();
  if (options.metric.empty() || has_seeds ||
      !std::ranges::all_of(tables::MatchColumns(table.columns, options.metric), holds_one_seed)) {
    return table;
  }
  ASSIGN_OR_RETURN(SeedColumns metrics, FindColumnsOfSeeds(table, options));
  auto judged = metrics.extract(tables::BareKey(options.metric));
  if (judged.empty()) judged = metrics.extract("");
  if (judged.empty() || judged.mapped().size() < 2) return table;
  const std::map<std::string, size_t> seeds = judged.mapped();
  judged.key() = options.metric;
  metrics.insert(std::move(judged));

  std::set<size_t> kept;
  for (size_t column = 0; column < table.columns.size(); ++column) kept.insert(column);
  for (const auto& columns : metrics | std::views::values) {
    for (const size_t column : columns | std::views::values) kept.erase(column);
  }
  std::vector<std::string> names;
  names.reserve(kept.size());
  for (const size_t column : kept) names.push_back(table.columns[column]);
  options.seed = "seed";
  while (std::ranges::count(names, options.seed) > 0) options.seed += '*';
  names.push_back(options.seed);
  for (const std::string& metric : metrics | std::views::keys) names.push_back(metric);

  tables::Rows rows;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    for (const std::string& seed : seeds | std::views::keys) {
      rows.Add(table.rows.LineOf(row));
      size_t next = 0;
      for (const size_t column : kept) rows.Set(next++, table.rows.At(row, column));
      rows.Set(next++, seed);
      for (const auto& columns : metrics | std::views::values) {
        const auto column = columns.find(seed);
        rows.Set(next++, column == columns.end() ? "" : table.rows.At(row, column->second));
      }
    }
  }
  table.notes.push_back(absl::StrCat(Plural(std::ssize(seeds), "column"), " such as ",
                                     Quote(table.columns[seeds.begin()->second]),
                                     " are read as seeds of ", Quote(options.metric)));
  table.columns = std::move(names);
  table.rows = std::move(rows);
  return table;
}

}  // namespace fairsweep::importer
