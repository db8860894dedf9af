#include "client/import/sheet.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/input/source_error.h"
#include "client/tables/columns.h"
#include "client/tables/text.h"
#include "common/base/text.h"

namespace fairsweep::importer {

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

}  // namespace fairsweep::importer
