#include "client/data/examples.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <iterator>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/input/document.h"
#include "client/tables/numerals.h"
#include "client/tables/read_table.h"
#include "client/tables/table.h"
#include "client/tables/text.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::data {
namespace {

std::optional<double> NumberIn(std::string_view label) {
  double number = 0;
  if (absl::SimpleAtod(label, &number) && std::isfinite(number)) return number;
  return std::nullopt;
}

// A spreadsheet's errors start with '#'.
bool MeansMissing(std::string_view label) {
  constexpr auto kStandIns =
      std::to_array<std::string_view>({"nan", "na", "n/a", "<na>", "null", "none", "-", "?", "inf",
                                       "-inf", "infinity", "-infinity"});
  return label.starts_with('#') || std::ranges::find(kStandIns, label) != kStandIns.end();
}

absl::Status ErrorIn(const Example& example, const Files& files, std::string_view cause) {
  return InFile(files[example.file], ErrorAt(example.line, cause));
}

using tables::Table;

// One of the two columns.
struct Wanted {
  std::string_view key;
  std::string given;
  // Sets of names, of which the first with a match decides.
  std::vector<std::vector<std::string>> usual;
};

// Nothing if none is named, and none has a usual name.
absl::StatusOr<std::optional<size_t>> Recognize(const Table& table, const Wanted& wanted) {
  if (!wanted.given.empty()) return tables::FindColumn(table, wanted.given);
  for (const std::vector<std::string>& names : wanted.usual) {
    std::vector<size_t> found;
    for (const std::string& name : names) {
      std::ranges::copy(tables::MatchColumns(table.columns, name), std::back_inserter(found));
    }
    if (found.size() == 1) return found[0];
    if (found.empty()) continue;
    return ErrorAt(table.header_line,
                   absl::StrCat("the ", wanted.key, " could be in ", Quote(table.columns[found[0]]),
                                " or ", Quote(table.columns[found[1]]), "; name its column with `",
                                wanted.key, ":` under `data`"));
  }
  return std::nullopt;
}

absl::Status NotFound(const Table& table, std::string_view key) {
  constexpr size_t kMaxShown = 10;
  const auto shown = std::span(table.columns).first(std::min(table.columns.size(), kMaxShown));
  return ErrorAt(
      table.header_line,
      absl::StrCat("no column is called '", key, "'; name one with `", key,
                   ":` under `data`, or add a header. The first row has ",
                   absl::StrJoin(shown, ", ", [](std::string* out, const std::string& name) {
                     out->append(Quote(name));
                   })));
}

absl::StatusOr<std::pair<size_t, size_t>> FindColumns(const Table& table, const Wanted& wanted_text,
                                                      const Wanted& wanted_label) {
  ASSIGN_OR_RETURN(std::optional<size_t> text, Recognize(table, wanted_text));
  ASSIGN_OR_RETURN(std::optional<size_t> label, Recognize(table, wanted_label));
  if (!text) return NotFound(table, "text");
  if (!label) return NotFound(table, "label");
  if (text != label) return std::pair{*text, *label};
  return ErrorAt(table.header_line, absl::StrCat(Quote(table.columns[*text]),
                                                 " cannot be both the text and the label"));
}

absl::StatusOr<std::string> ReadClassName(std::string_view field,
                                          const tables::NumeralReader& numerals) {
  field = tables::Unguard(field);
  if (field.size() > 1 && field.ends_with('.')) field.remove_suffix(1);
  ASSIGN_OR_RETURN(const std::optional<double> number, numerals.Read(field));
  if (number) return std::format("{}", *number + 0.0);  // The sum turns -0 into 0.
  return absl::StrJoin(
      absl::StrSplit(tables::Fold(field), absl::ByAnyChar(" \t\n"), absl::SkipEmpty()), " ");
}

absl::Status AppendRows(std::string bytes, const Columns& columns, size_t file,
                        std::vector<Example>& examples, std::vector<std::string>& notes) {
  const Wanted text{"text", columns.text, {{"text", "sentence"}, {"review", "content", "comment"}}};
  const Wanted label{
      "label", columns.label, {{"label", "labels"}, {"class", "target", "sentiment", "category"}}};
  std::vector<std::string> names;
  for (const Wanted* wanted : {&text, &label}) {
    if (!wanted->given.empty()) {
      names.push_back(wanted->given);
      continue;
    }
    for (const auto& usual : wanted->usual) names.insert(names.end(), usual.begin(), usual.end());
  }
  ASSIGN_OR_RETURN(Table table, tables::ReadTable(std::move(bytes), names));
  notes = std::move(table.notes);
  ASSIGN_OR_RETURN(const auto found, FindColumns(table, text, label));
  const auto [text_column, label_column] = found;
  const tables::NumeralReader numerals(table, label_column, /*given=*/std::nullopt);
  for (size_t row = 0; row < table.rows.size(); ++row) {
    const int line = table.rows.LineOf(row);
    for (const size_t column : {text_column, label_column}) {
      if (!table.rows.At(row, column).empty()) continue;
      return ErrorAt(line, absl::StrCat("this row's ", Quote(table.columns[column]),
                                        " is empty; fill it in, or remove the row"));
    }
    absl::StatusOr<std::string> name = ReadClassName(table.rows.At(row, label_column), numerals);
    if (!name.ok()) return ErrorAt(line, name.status().message());
    examples.push_back(
        {std::string(table.rows.At(row, text_column)), *std::move(name), file, line});
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Labels> Labels::Of(const std::vector<Example>& train, const Files& files) {
  std::set<std::tuple<bool, double, std::string_view>> sorted;
  for (const Example& example : train) {
    const std::optional<double> number = NumberIn(example.label);
    sorted.emplace(!number, number.value_or(0), example.label);
  }
  Labels labels;
  for (const auto& [is_text, number, name] : sorted) {
    labels.ids_.emplace(name, labels.names_.size());
    labels.names_.emplace_back(name);
  }
  if (labels.names_.size() == 1) {
    return absl::InvalidArgumentError(absl::StrCat("every row has the label ",
                                                   Quote(train[0].label),
                                                   ", and a classifier needs at least two"));
  }
  // Among words, "none" may well be a class.
  const auto is_word = [](const auto& name) { return !NumberIn(name) && !MeansMissing(name); };
  if (!NumberIn(labels.names_[0]) || std::ranges::any_of(labels.names_, is_word)) return labels;
  const auto missing = std::ranges::find_if(train, MeansMissing, &Example::label);
  if (missing == train.end()) return labels;
  return ErrorIn(*missing, files,
                 absl::StrCat("the label ", Quote(missing->label),
                              " stands for a missing one; fill it in, or remove the row"));
}

void Labels::PointOutRare(const std::vector<Example>& train, const Files& files,
                          const Notify& notify) const {
  const std::vector<int64_t> counts = Count(train);
  const int64_t most = std::ranges::max(counts);
  const auto is_rare = [&](int64_t count) { return count * (count == 1 ? 10 : 1000) <= most; };
  const auto first = std::ranges::find_if(
      train, [&](const Example& example) { return is_rare(counts[IdOf(example.label)]); });
  if (first == train.end()) return;
  const int64_t others = std::ranges::count_if(counts, is_rare) - 1;
  notify(ErrorIn(*first, files,
                 absl::StrCat("the label ", Quote(first->label), " is a class of only ",
                              Plural(counts[IdOf(first->label)], "row"), "; is it a slip?",
                              others > 0 ? " See also " + Plural(others, "other rare label") : ""))
             .message());
}

absl::Status Labels::CheckKnown(const std::vector<Example>& examples, const Files& files) const {
  for (const Example& example : examples) {
    if (ids_.contains(example.label)) continue;
    return ErrorIn(
        example, files,
        "no row of 'train' has this label: " + UnknownName("label", example.label, names_));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Example>> Labels::HoldOut(std::vector<Example>& train) const {
  std::vector<int64_t> to_keep = Count(train);
  for (int64_t& count : to_keep) count -= count < 2 ? 0 : std::max<int64_t>(1, count / 20);
  std::vector<Example> kept;
  std::vector<Example> held;
  for (Example& example : train) {
    std::vector<Example>& side = to_keep[IdOf(example.label)]-- > 0 ? kept : held;
    side.push_back(std::move(example));
  }
  train = std::move(kept);
  if (!held.empty()) return held;
  return absl::InvalidArgumentError(
      "no two rows share a label, so none can be held out; is `label` the right column?");
}

double Labels::MajorityShare(const std::vector<Example>& examples) const {
  return static_cast<double>(std::ranges::max(Count(examples))) /
         static_cast<double>(examples.size());
}

std::vector<int64_t> Labels::Count(const std::vector<Example>& examples) const {
  std::vector<int64_t> counts(names_.size());
  for (const Example& example : examples) ++counts[IdOf(example.label)];
  return counts;
}

absl::StatusOr<std::vector<Example>> ReadExamples(const Files& files, const Columns& columns,
                                                  const Notify& notify) {
  std::vector<Example> examples;
  for (size_t index = 0; index < files.size(); ++index) {
    const std::filesystem::path& file = files[index];
    if (std::error_code error; file_size(file, error) > tables::kMaxTableBytes && !error) {
      return absl::InvalidArgumentError(file.string() + " is over the 1 GiB that a table may hold");
    }
    absl::StatusOr<std::string> bytes = ReadFile(file);
    if (!bytes.ok()) return absl::InvalidArgumentError(bytes.status().message());
    std::vector<std::string> notes;
    const absl::Status read = AppendRows(*std::move(bytes), columns, index, examples, notes);
    if (!read.ok()) return InFile(file, read);
    for (const std::string& note : notes) notify(absl::StrCat(file.string(), ": ", note));
  }
  return examples;
}

}  // namespace fairsweep::data
