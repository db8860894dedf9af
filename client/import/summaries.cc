#include "client/import/summaries.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/import/labels.h"
#include "client/import/repeats.h"
#include "client/import/reshape.h"
#include "client/import/run_rows.h"
#include "client/import/sheet.h"
#include "client/input/document.h"
#include "client/tables/table.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/goals.h"

namespace fairsweep::importer {
namespace {

constexpr std::string_view kWordsForMean = "mean avg average";
constexpr std::string_view kWordsForDeviation = "std sd stdev stddev deviation";
constexpr std::string_view kWordsForError = "se sem stderr ste";
constexpr std::string_view kWordsForInterval = "ci ci95 95%ci";
constexpr int kMostSeeds = 1'000'000;

// A name's words, with one for "standard error" and for "std. dev.".
std::vector<std::string> StatisticWords(std::string_view name) {
  std::vector<std::string> words;
  for (std::string& word : tables::WordsOf(name)) {
    if (!words.empty() && IsAmong(words.back(), "std standard s") && IsAmong(word, "error err e")) {
      words.back() = "se";
    } else if (!words.empty() && IsAmong(words.back(), "std standard st") && word == "dev") {
      words.back() = "sd";
    } else {
      words.push_back(std::move(word));
    }
  }
  return words;
}

// What the column is a statistic of: "val_acc" for "Val Acc (std. dev.)", and nothing for "mean".
std::string SubjectOf(std::string_view name) {
  std::vector<std::string> words = StatisticWords(name);
  std::erase_if(words, [](const std::string& word) {
    return IsAmong(word, kWordsForMean) || IsAmong(word, kWordsForDeviation) ||
           IsAmong(word, kWordsForError) || IsAmong(word, kWordsForInterval) ||
           IsAmong(word, "± standard 95 95% % ↑ ↓");
  });
  return absl::StrJoin(words, "_");
}

std::optional<Spread> SpreadNamed(std::string_view name) {
  const std::vector<std::string> words = StatisticWords(name);
  if (AnyIsAmong(words, kWordsForError)) return Spread::kStandardError;
  if (AnyIsAmong(words, kWordsForInterval)) return Spread::kInterval95;
  if (AnyIsAmong(words, kWordsForDeviation)) return Spread::kDeviation;
  return std::nullopt;
}

std::optional<size_t> Beside(const tables::Table& table, size_t column, std::string_view suffix) {
  const auto found = std::ranges::find(table.columns, absl::StrCat(table.columns[column], suffix));
  return found == table.columns.end() ? std::nullopt
                                      : std::optional<size_t>(found - table.columns.begin());
}

// One that names no metric, such as "std", belongs to the column on its left.
std::optional<size_t> FindSpreadColumn(const tables::Table& table, size_t mean) {
  if (const auto split = Beside(table, mean, kSpreadSuffix)) return split;
  const std::string subject = SubjectOf(table.columns[mean]);
  std::optional<size_t> found;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    if (column == mean || (!SpreadNamed(name) && name != "±")) continue;
    const std::string its_subject = SubjectOf(name);
    if (its_subject == subject) return column;
    if (its_subject.empty() && column == mean + 1) found = column;
  }
  return found;
}

// A unit of the last digit that is printed: 0.1 for "80.2", 0.001 for "80.2%" or "8.02e-1".
double LastPlaceOf(std::string_view number) {
  int power = 0;
  if (const size_t e = number.find_last_of("eE"); e != std::string_view::npos) {
    if (!absl::SimpleAtoi(number.substr(e + 1), &power)) power = 0;
  }
  if (const size_t mark = number.find_last_of(".,"); mark != std::string_view::npos) {
    const size_t end = std::min(number.find_first_not_of("0123456789", mark + 1), number.size());
    power -= static_cast<int>(end - mark - 1);
  }
  return std::pow(10.0, power - (number.ends_with('%') ? 2 : 0));
}

// Reads the summaries of one metric.
class SummaryReader {
 public:
  SummaryReader(Sheet& sheet, const Roles& roles, const Options& options, size_t mean,
                size_t spread)
      : sheet_(sheet),
        options_(options),
        mean_(mean),
        spread_(spread),
        numerals_(sheet.NumeralsOf(spread)),
        last_place_(roles.is_own_export ? 0 : 1) {
    // The finest in the two columns, since spreadsheets drop trailing zeros.
    for (const size_t row : sheet.rows()) {
      for (const size_t column : {mean, spread}) {
        last_place_ = std::min(last_place_, LastPlaceOf(sheet.At(row, column)));
      }
    }
  }

  // Unset for a row with no spread, or of one run.
  absl::StatusOr<std::optional<v1::SeedSummary>> Read(size_t row, double mean) {
    const std::string_view text = sheet_.At(row, spread_);
    if (IsBlank(text) || text == "-") return std::nullopt;
    ASSIGN_OR_RETURN(const int count, CountOf(row));
    if (count == 1) return std::nullopt;
    const auto number = numerals_.Read(text);
    if (!number.ok()) return sheet_.NumeralError(row, spread_, number.status());
    if (!number->has_value() || **number < 0 || !IsOrdinary(**number)) {
      return sheet_.FieldError(row, spread_, absl::StrCat(Quote(text), " is not a spread"));
    }
    if (text.ends_with('%') != sheet_.At(row, mean_).ends_with('%')) {
      return sheet_.FieldError(row, spread_,
                               "give both mean and spread a percent sign, or neither");
    }
    // A mean is known no better than it is printed, so its standard error is at least that.
    const double deviation = ToDeviation(**number, count);
    const double least = last_place_ / 2 * std::sqrt(count);
    if (deviation < least) rounded_.push_back(row);
    v1::SeedSummary summary;
    summary.set_n(count);
    summary.set_mean(mean);
    summary.set_sd(std::max(deviation, least));
    return summary;
  }

  void NoteOutcome() {
    if (!Kind()) {
      sheet_.Note(absl::StrCat("the spread of ", sheet_.NameOf(mean_),
                               " is taken for the standard deviation between seeds; if it is a "
                               "standard error or an interval, pass --spread se or --spread ci95"));
    }
    sheet_.NoteRows(rounded_, "with too few digits for so small a spread",
                    "the spread is widened to cover the rounding of the mean");
  }

 private:
  std::optional<Spread> Kind() const {
    return options_.spread ? options_.spread : SpreadNamed(sheet_.table().columns[spread_]);
  }

  double ToDeviation(double spread, int count) const {
    const Spread kind = Kind().value_or(Spread::kDeviation);
    // Of the factors that papers use for an interval, the normal one implies the widest deviation.
    constexpr double kNormal95 = 1.959964;
    if (kind == Spread::kDeviation) return spread;
    return spread * std::sqrt(count) / (kind == Spread::kInterval95 ? kNormal95 : 1);
  }

  absl::StatusOr<size_t> CountColumn(size_t row) const {
    const tables::Table& table = sheet_.table();
    if (!options_.count.empty()) return tables::FindColumn(table, options_.count);
    const std::optional<size_t> inline_count = Beside(table, mean_, kCountSuffix);
    if (inline_count && !sheet_.At(row, *inline_count).empty()) return *inline_count;
    const std::string subject = SubjectOf(table.columns[mean_]);
    std::vector<size_t> found;
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const std::string key = tables::BareKey(table.columns[column]);
      if (key == subject + "_count" || key == subject + "_n") return column;
      if (NamesACount(key)) found.push_back(column);
    }
    if (found.size() == 1) return found[0];
    return sheet_.ColumnError(
        mean_, absl::StrCat("holds means, but ",
                            found.empty() ? "no column says" : "several columns may say",
                            " of how many seeds; pass --count N or --count COL"));
  }

  absl::StatusOr<int> CountOf(size_t row) const {
    if (int count = 0; absl::SimpleAtoi(options_.count, &count)) {
      if (count >= 1 && count <= kMostSeeds) return count;
      return ErrorAt(sheet_.table().header_line,
                     absl::StrCat("--count must be from 1 to ", kMostSeeds));
    }
    ASSIGN_OR_RETURN(const size_t column, CountColumn(row));
    const std::string_view text = sheet_.At(row, column);
    const double count = sheet_.GuessNumber(row, column).value_or(0);
    if (count < 1 || count > kMostSeeds || count != std::floor(count)) {
      return sheet_.FieldError(row, column, absl::StrCat(Quote(text), " is not a count of seeds"));
    }
    constexpr double kUnlikelyCount = 100;
    if (count > kUnlikelyCount && options_.count.empty() &&
        IsAmong(tables::BareKey(sheet_.table().columns[column]), "n count")) {
      return sheet_.FieldError(row, column,
                               absl::StrCat(Quote(text),
                                            " may count examples and not seeds; pass "
                                            "--count N or --count COL"));
    }
    return static_cast<int>(count);
  }

  Sheet& sheet_;
  const Options& options_;
  size_t mean_;
  size_t spread_;
  tables::NumeralReader numerals_;
  double last_place_;
  std::vector<size_t> rounded_;
};

}  // namespace

std::optional<size_t> FindMeanColumn(const tables::Table& table, std::string_view metric) {
  for (const std::string& subject : {SubjectOf(metric), std::string()}) {
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const std::string& name = table.columns[column];
      if (AnyIsAmong(tables::WordsOf(name), kWordsForMean) && SubjectOf(name) == subject &&
          FindSpreadColumn(table, column)) {
        return column;
      }
    }
  }
  return std::nullopt;
}

bool HadPlusMinus(const tables::Table& table, size_t column) {
  return Beside(table, column, kSpreadSuffix) && Beside(table, column, kCountSuffix);
}

bool HoldsSummaries(const Sheet& sheet, const Roles& roles, const Options& options,
                    std::span<const CellRows> cells) {
  if (HadPlusMinus(sheet.table(), roles.value) || !options.count.empty()) return true;
  const auto is_a_count = [&](size_t column) { return NamesACount(sheet.table().columns[column]); };
  return !roles.seed && cells.size() == sheet.rows().size() &&
         std::ranges::all_of(FindSeedColumns(sheet), is_a_count) &&
         FindSpreadColumn(sheet.table(), roles.value);
}

absl::Status ReadSummaries(Sheet& sheet, const Roles& roles, const Options& options,
                           std::span<const MetricColumn> other_metrics,
                           std::span<const Reading> readings, std::span<CellRows> cells) {
  const std::optional<size_t> spread = FindSpreadColumn(sheet.table(), roles.value);
  if (!spread) {
    return sheet.ColumnError(roles.value, "has no spread beside it, which --count is for");
  }
  if (roles.seed) {
    return sheet.ColumnError(roles.value, "holds means over seeds, so leave out --seed");
  }
  SummaryReader judged(sheet, roles, options, roles.value, *spread);
  std::vector<size_t> single;
  for (CellRows& cell : cells) {
    const size_t row = cell.rows[0];
    if (cell.rows.size() > 1) {
      const std::string differing = DifferingColumns(sheet, roles, cell.rows);
      return sheet.FieldError(
          cell.rows[1], roles.value,
          absl::StrCat("one cell has several means (", sheet.DescribeLines(cell.rows), ")",
                       differing.empty() ? "; keep one"
                                         : absl::StrCat(". The rows differ in ", differing,
                                                        ".\nAdd what sets them apart to --by.")));
    }
    if (readings[row].state != v1::RUN_STATE_SUCCEEDED) continue;
    ASSIGN_OR_RETURN(const auto summary, judged.Read(row, readings[row].value));
    if (summary) {
      (*cell.cell.mutable_summaries())[roles.metric] = *summary;
    } else {
      single.push_back(row);
    }
  }
  if (!roles.is_own_export) judged.NoteOutcome();
  sheet.NoteRows(single, "with no spread over seeds", "each counts as one run");

  for (const auto& [metric, column] : other_metrics) {
    const std::optional<size_t> its_spread = FindSpreadColumn(sheet.table(), column);
    if (!its_spread && roles.is_own_export) continue;
    if (!its_spread) {
      return sheet.ColumnError(column, "has no spread beside it, so it cannot be judged");
    }
    SummaryReader other(sheet, roles, options, column, *its_spread);
    for (CellRows& cell : cells) {
      const auto& means = readings[cell.rows[0]].metrics;
      if (cell.cell.summaries().empty() || !means.contains(metric) ||
          !IsOrdinary(means.at(metric))) {
        continue;
      }
      ASSIGN_OR_RETURN(const auto summary, other.Read(cell.rows[0], means.at(metric)));
      if (summary) (*cell.cell.mutable_summaries())[metric] = *summary;
    }
  }
  return absl::OkStatus();
}

}  // namespace fairsweep::importer
