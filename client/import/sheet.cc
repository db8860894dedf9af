#include "client/import/sheet.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <iterator>
#include <numeric>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/import/labels.h"
#include "client/import/rates.h"
#include "client/import/roles.h"
#include "client/import/steps.h"
#include "client/input/document.h"
#include "client/tables/table.h"
#include "client/tables/text.h"
#include "common/base/text.h"
#include "common/planning/goals.h"

namespace fairsweep::importer {
namespace {

constexpr std::string_view kTasks =
    "dataset data_set dataset_name task task_name env env_id env_name environment game benchmark "
    "problem domain corpus";

// Beside those of a sweep file.
constexpr std::string_view kUsualSettings =
    "optimizer activation dropout momentum depth width layers num_layers "
    "n_layers hidden_size hidden_dim batch_size";

// The last words of what trackers record about when and where a run took place.
constexpr std::string_view kCircumstances =
    "time runtime timestamp date created updated duration seconds host hostname node ip pid gpu "
    "device worker machine user notes note comment comments commit logdir uri url memory done "
    "state status";

bool StartsWithAny(std::string_view key, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view one) { return key.starts_with(one); });
}

bool IsRecordedByTracker(const tables::Table& table, const std::string& name) {
  if (StartsWithAny(tables::NameKey(name),
                    {"summary_", "metrics_", "data_metrics_", "info_", "system_attrs_"}) ||
      StartsWithAny(tables::BareKey(name), {"mlflow_", "wandb_", "gpu_", "slurm_", "git_"})) {
    return true;
  }
  // Elsewhere than in a table of Weights & Biases, an agent is what is compared.
  if (IsAmong(name, "Agent Sweep Tags")) return std::ranges::count(table.columns, "Created") > 0;
  const std::vector<std::string> words = tables::WordsOf(name);
  return !words.empty() && IsAmong(words.back(), kCircumstances);
}

// What the fields that are not blank have in common.
struct Contents {
  bool are_numbers = true;
  bool are_whole = true;
  bool have_digits = true;
};

Contents ContentsOf(const Sheet& sheet, size_t column) {
  Contents contents;
  for (const size_t row : sheet.rows()) {
    const std::string_view text = sheet.At(row, column);
    if (IsBlank(text) || text == "-") continue;
    const std::optional<double> number = sheet.GuessNumber(row, column);
    contents.are_numbers &= number.has_value();
    contents.are_whole &= !number || *number == std::floor(*number);
    contents.have_digits &= text.find_first_of("0123456789") != std::string_view::npos;
  }
  return contents;
}

}  // namespace

Sheet::Sheet(tables::Table table, std::optional<tables::DecimalMark> decimal)
    : table_(std::move(table)), decimal_(decimal), rows_(table_.rows.size()) {
  std::iota(rows_.begin(), rows_.end(), 0);
}

std::string_view Sheet::At(size_t row, size_t column) const {
  return tables::Unguard(table_.rows.At(row, column));
}

std::optional<double> Sheet::GuessNumber(size_t row, size_t column) const {
  const std::string_view text = At(row, column);
  const std::optional<double> number = tables::ParseNumeral(text, tables::DecimalMark::kPoint);
  return number ? number : tables::ParseNumeral(text, tables::DecimalMark::kComma);
}

size_t Sheet::CountDistinct(std::span<const size_t> rows, size_t column) const {
  std::set<std::string_view> values;
  for (const size_t row : rows) values.insert(At(row, column));
  return values.size();
}

std::optional<size_t> Sheet::ColumnCalled(std::string_view name) const {
  const std::vector<size_t> found = tables::MatchColumns(table_.columns, name);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::string Sheet::NameOf(size_t column) const { return Quote(table_.columns[column]); }

std::string Sheet::DescribeLines(std::span<const size_t> rows) const {
  constexpr size_t kMaxListed = 5;
  std::vector<int> lines;
  lines.reserve(rows.size());
  for (const size_t row : rows) lines.push_back(table_.rows.LineOf(row));
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines).begin(), lines.end());  // JSON may be all on one line.
  const bool cut = lines.size() > kMaxListed;
  if (cut) lines.resize(kMaxListed);
  return absl::StrCat(lines.size() == 1 ? "line " : "lines ", absl::StrJoin(lines, ", "),
                      cut ? ", ..." : "");
}

absl::Status Sheet::FieldError(size_t row, size_t column, std::string_view cause) const {
  return ErrorAt(table_.rows.LineOf(row), absl::StrCat("column ", NameOf(column), ": ", cause));
}

absl::Status Sheet::ColumnError(size_t column, std::string_view cause) const {
  return ErrorAt(table_.header_line, absl::StrCat("column ", NameOf(column), " ", cause));
}

absl::Status Sheet::NumeralError(size_t row, size_t column, const absl::Status& error) const {
  return FieldError(
      row, column,
      absl::StrCat(error.message(), "; say which with --decimal point or --decimal comma"));
}

void Sheet::NoteRows(std::span<const size_t> rows, std::string_view which, std::string_view fate) {
  if (rows.empty()) return;
  Note(absl::StrCat(Plural(std::ssize(rows), "row"), " ", which, " (", DescribeLines(rows),
                    "): ", fate));
}

void Sheet::LeaveOut(absl::FunctionRef<bool(size_t)> matches, std::string_view which) {
  std::vector<size_t> out;
  std::ranges::copy_if(rows_, std::back_inserter(out), matches);
  NoteRows(out, which, "left out");
  std::erase_if(rows_, matches);
}

ColumnKind KindOf(const Sheet& sheet, size_t column) {
  const std::string& name = sheet.table().columns[column];
  const std::string key = tables::BareKey(name);
  if (NamesSeeds(name)) return ColumnKind::kRunLabel;
  if (IsRecordedByTracker(sheet.table(), name) || NamesACount(name) || NamesAStage(name) ||
      key == tables::kIndexColumn) {
    return ColumnKind::kIncidental;
  }
  const Contents contents = ContentsOf(sheet, column);
  const bool is_parameter =
      StartsWithAny(tables::NameKey(name), {"params_", "data_params_", "config_", "hparams_"});
  const bool is_metric =
      contents.are_numbers && !is_parameter && NaturalGoal(name) != v1::GOAL_UNSPECIFIED;
  const bool is_named = !KnownAxis(name).empty() || NamesThePeakRate(name) || NamesATask(name) ||
                        IsAmong(key, kUsualSettings);
  // A precision of 16 is a setting, and one of 0.72 a metric.
  if (is_metric && !(is_named && contents.are_whole)) return ColumnKind::kIncidental;
  if (is_named) return ColumnKind::kSetting;

  const size_t rows = sheet.rows().size();
  const size_t distinct = sheet.CountDistinct(sheet.rows(), column);
  if (NamesRuns(name) && (contents.have_digits || distinct == rows)) return ColumnKind::kRunLabel;
  // Two measurements may agree by chance, which two names do not.
  const bool recurs = contents.are_numbers ? 2 * distinct <= rows : 4 * distinct <= 3 * rows;
  return recurs || (is_parameter && contents.are_numbers) ? ColumnKind::kLikelySetting
                                                          : ColumnKind::kIncidental;
}

bool NamesATask(const std::string& column) { return IsAmong(tables::BareKey(column), kTasks); }

bool NamesSeeds(const std::string& column) {
  const std::string key = tables::BareKey(column);
  return IsAmong(key, "fold random_state") ||
         (absl::StrContains(key, "seed") && (key == "seeds" || !NamesACount(column)));
}

bool NamesRuns(const std::string& column) {
  const std::vector<std::string> words = tables::WordsOf(column);
  if (words.empty()) return false;
  return NamesSeeds(column) ||
         IsAmong(words[0], "run trial rep repeat repetition replicate replica attempt") ||
         IsAmong(tables::BareKey(column), "id index number no name uuid job job_id");
}

bool NamesACount(const std::string& column) {
  const std::vector<std::string> words = tables::WordsOf(column);
  const auto is_counting = [](const std::string& word) {
    return IsAmong(
        word, "n # num number no of count seeds runs trials repeats folds #seeds #runs nseeds");
  };
  const std::string key = tables::BareKey(column);
  return IsAmong(key, "seed_count run_count") ||
         (!words.empty() && !IsAmong(key, "# num number no") &&
          std::ranges::all_of(words, is_counting));
}

}  // namespace fairsweep::importer
