#include "client/tables/header.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/input/document.h"
#include "client/tables/delimited.h"
#include "client/tables/table.h"
#include "common/base/text.h"

namespace fairsweep::tables {
namespace {

constexpr std::string_view kSeparators = ",\t;|";
constexpr size_t kRowsSearched = 50;

struct Candidate {
  Header header;
  int matches = 0;
  size_t filled = 0;  // Fields that are not empty.

  std::pair<int, size_t> rank() const { return {matches, filled}; }
};

// Excel's way of naming the separator: a first line such as `sep=;`.
std::optional<char> DeclaredSeparator(std::string_view text) {
  absl::ConsumePrefix(&text, "\"");
  if (!absl::StartsWithIgnoreCase(text, "sep=") || text.size() < 5) return std::nullopt;
  const char separator = text[4];
  const bool usable = absl::ascii_ispunct(separator) || absl::ascii_isblank(separator);
  return usable && separator != '"' ? std::optional(separator) : std::nullopt;
}

// The first rows that hold something.
std::vector<Candidate> FirstRows(std::string_view text, int first_line, char separator,
                                 std::span<const std::string> wanted) {
  std::vector<Candidate> rows;
  std::vector<std::string_view> fields;
  RecordScanner scanner(text, first_line, {separator});
  for (size_t seen = 0; !scanner.done() && seen < kRowsSearched;) {
    const int line = scanner.line();
    const bool sound = scanner.Next(fields).ok();  // A title may use quotes as it likes.
    const size_t filled = fields.size() - std::ranges::count(fields, "");
    if (sound && filled == 0) continue;
    const bool has_title = seen++ > 0;
    if (!sound) continue;
    Header header{separator,     {fields.begin(), fields.end()}, line, has_title, scanner.rest(),
                  scanner.line()};
    const int matches = CountMatches(header.names, wanted);
    rows.push_back({std::move(header), matches, filled});
  }
  return rows;
}

// `rows` is not empty.
Candidate Likeliest(std::vector<Candidate> rows) {
  const int most_matches = std::ranges::max(rows, {}, &Candidate::matches).matches;
  std::erase_if(rows, [&](const Candidate& row) { return row.matches < most_matches; });
  // The median, since a few rows of text may be full of another table's separator.
  std::vector<size_t> widths;
  widths.reserve(rows.size());
  for (const Candidate& row : rows) widths.push_back(row.filled);
  std::ranges::sort(widths);
  const size_t usual = widths[widths.size() / 2];
  return std::move(
      *std::ranges::find_if(rows, [&](const Candidate& row) { return 2 * row.filled > usual; }));
}

// Pandas writes a table of aggregates under two rows, "acc,acc" and "mean,std", and may name the
// groups in a third. Each column gets the words of all, as "acc_mean".
std::optional<Header> StackedHeader(std::string_view text, int first_line, char separator) {
  constexpr auto kAggregates = std::to_array<std::string_view>(
      {"", "mean", "std", "sem", "var", "count", "size", "median", "min", "max"});
  RecordScanner scanner(text, first_line, {separator});
  std::vector<std::string_view> fields;
  if (!scanner.Next(fields).ok()) return std::nullopt;
  Header header{separator, {fields.begin(), fields.end()}, first_line};
  std::vector<std::string>& names = header.names;
  const auto next_row = [&] {
    return !scanner.done() && scanner.Next(fields).ok() && fields.size() == names.size();
  };
  const auto is_aggregate = [&](std::string_view field) {
    return std::ranges::count(kAggregates, field) > 0;
  };
  if (!next_row() || std::ranges::count(fields, "mean") == 0 || !fields[0].empty() ||
      !std::ranges::all_of(fields, is_aggregate)) {
    return std::nullopt;
  }
  std::string above;  // A spreadsheet merges cells that are alike.
  for (size_t column = 0; column < names.size(); ++column) {
    if (!names[column].empty()) above = names[column];
    if (!fields[column].empty()) names[column] = absl::StrCat(above, "_", fields[column]);
  }
  header.body = scanner.rest();
  header.body_line = scanner.line();
  const auto fills_a_gap = [](const std::string& name, std::string_view field) {
    return name.empty() || field.empty();
  };
  if (!next_row() || !std::ranges::equal(names, fields, fills_a_gap)) return header;
  for (size_t column = 0; column < names.size(); ++column) names[column] += fields[column];
  header.body = scanner.rest();
  header.body_line = scanner.line();
  return header;
}

}  // namespace

absl::StatusOr<Header> FindHeader(std::string_view text, std::span<const std::string> wanted) {
  std::string separators(kSeparators);
  int first_line = 1;
  if (const std::optional<char> declared = DeclaredSeparator(text)) {
    separators = *declared;
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    first_line = 2;
  }
  std::vector<Candidate> candidates;
  for (const char separator : separators) {
    if (std::optional<Header> stacked = StackedHeader(text, first_line, separator)) return *stacked;
    std::vector<Candidate> rows = FirstRows(text, first_line, separator, wanted);
    if (!rows.empty()) candidates.push_back(Likeliest(std::move(rows)));
  }
  if (candidates.empty()) return ErrorAt(1, "no line of the file can be read as a header");
  // A row that is split at all comes first, then the earliest: further down lies mere text.
  std::ranges::stable_sort(candidates, std::greater(), [](const Candidate& row) {
    return std::tuple(row.matches, row.filled > 1, -row.header.line, row.filled);
  });
  const Candidate& best = candidates[0];
  if (candidates.size() > 1 && best.filled > 1 && candidates[1].rank() == best.rank() &&
      candidates[1].header.line == best.header.line) {
    return ErrorAt(best.header.line,
                   absl::StrCat("the separator could be ", Quote({&best.header.separator, 1}),
                                " or ", Quote({&candidates[1].header.separator, 1}),
                                "; name it in a first line such as sep=;"));
  }
  return best.header;
}

}  // namespace fairsweep::tables
