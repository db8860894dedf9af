#include "client/tables/delimited.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/input/document.h"
#include "client/tables/header.h"
#include "client/tables/text.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::tables {
namespace {

using Fields = std::vector<std::string_view>;

// An empty row, a comment, or a rule such as Markdown or a terminal draws under the header.
bool IsFiller(const Fields& fields, const Header& header) {
  if (fields.size() == 1 && header.names.size() > 1 && fields[0].starts_with('#')) return true;
  return std::ranges::all_of(fields, [](std::string_view field) {
    return field.find_first_not_of("-:+=") == std::string_view::npos;
  });
}

// The count of fields up to the last that holds something.
size_t UsedWidth(const auto& fields) {
  size_t width = fields.size();
  while (width > 0 && fields[width - 1].empty()) --width;
  return width;
}

// A row may differ from the header only in empty fields at its end. Anything else could have moved
// a value into its neighbour's column. So could empty fields that only some rows have in excess.
absl::Status CheckWidth(const Fields& fields, int line, const Header& header, size_t first_width) {
  const size_t width = header.names.size();
  if (fields.size() == width) return absl::OkStatus();
  const size_t named = UsedWidth(header.names);
  if (fields.size() >= named && UsedWidth(fields) <= named &&
      (fields.size() < width || fields.size() == first_width)) {
    return absl::OkStatus();
  }
  return ErrorAt(
      line, absl::StrCat("this row has ", Plural(std::ssize(fields), "field"),
                         ", but the header on line ", header.line, " has ", width,
                         fields.size() < width
                             ? "; is it cut short?"
                             : absl::StrCat("; put a value that holds ",
                                            Quote({&header.separator, 1}), " in double quotes")));
}

struct Body {
  Rows rows;
  int repeated_headers = 0;
  bool has_long_rows = false;  // Some row takes more than one line.
};

absl::StatusOr<Body> ReadBody(const Header& header, bool quoting) {
  Body body;
  std::optional<size_t> first_width;
  Fields fields;
  for (RecordScanner scanner(header.body, header.body_line, {header.separator, quoting});
       !scanner.done();) {
    const int line = scanner.line();
    RETURN_IF_ERROR(scanner.Next(fields));
    if (IsFiller(fields, header)) continue;
    if (std::ranges::equal(fields, header.names)) {
      ++body.repeated_headers;
      continue;
    }
    if (!first_width) first_width = fields.size();
    RETURN_IF_ERROR(CheckWidth(fields, line, header, *first_width));
    body.rows.Add(line);
    for (size_t column = 0; column < fields.size(); ++column) {
      body.rows.Set(column, fields[column]);
      body.has_long_rows = body.has_long_rows || absl::StrContains(fields[column], '\n');
    }
  }
  return body;
}

// Spreadsheets and pandas quote in TSV, while data sets such as GLUE's leave quotes bare. There two
// stray quotes can pass for one field of many lines, so every line being a whole row settles it.
absl::StatusOr<Body> ReadEitherWay(const Header& header) {
  absl::StatusOr<Body> quoted = ReadBody(header, /*quoting=*/true);
  if (header.separator != '\t' || (quoted.ok() && !quoted->has_long_rows)) return quoted;
  if (absl::StatusOr<Body> bare = ReadBody(header, /*quoting=*/false); bare.ok()) return bare;
  return quoted;
}

}  // namespace

absl::Status RecordScanner::Next(std::vector<std::string_view>& fields) {
  fields.clear();
  unescaped_.clear();
  const std::string_view start = rest_;
  const int first_line = line_;
  while (true) {
    SkipPadding();
    std::string_view field;
    if (!dialect_.quoting || !rest_.starts_with('"')) {
      field = TakePlain();
    } else if (absl::Status status = TakeQuoted(field); !status.ok()) {
      rest_ = start.substr(std::min(start.find('\n'), start.size() - 1) + 1);
      line_ = first_line + 1;
      return status;
    }
    fields.push_back(Trim(field));
    if (rest_.empty()) return absl::OkStatus();
    const char end = rest_.front();
    rest_.remove_prefix(1);
    if (end == '\n') {
      ++line_;
      return absl::OkStatus();
    }
  }
}

void RecordScanner::SkipPadding() {
  while (!AtFieldEnd() && (rest_.front() == ' ' || rest_.front() == '\t')) rest_.remove_prefix(1);
}

bool RecordScanner::AtFieldEnd() const {
  return rest_.empty() || rest_.front() == dialect_.separator || rest_.front() == '\n';
}

std::string_view RecordScanner::TakePlain() {
  const std::string_view start = rest_;
  while (!AtFieldEnd()) rest_.remove_prefix(1);
  return start.substr(0, start.size() - rest_.size());
}

absl::Status RecordScanner::TakeQuoted(std::string_view& field) {
  const int opening_line = line_;
  size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) return ErrorAt(opening_line, "a quote is never closed");
  field = rest_.substr(1, close - 1);
  rest_.remove_prefix(close + 1);
  line_ += static_cast<int>(std::ranges::count(field, '\n'));
  SkipPadding();
  if (!AtFieldEnd()) {
    return ErrorAt(opening_line, absl::StrCat("text follows a field's closing quote on line ",
                                              line_, "; a quote inside quotes is written twice"));
  }
  if (absl::StrContains(field, '"')) {
    field = unescaped_.emplace_back(absl::StrReplaceAll(field, {{"\"\"", "\""}}));
  }
  return absl::OkStatus();
}

absl::StatusOr<Table> ReadDelimited(std::string_view text, std::span<const std::string> wanted) {
  ASSIGN_OR_RETURN(const Header header, FindHeader(text, wanted));
  ASSIGN_OR_RETURN(Body body, ReadEitherWay(header));
  Table table{header.names, std::move(body.rows), header.line, header.separator};
  if (table.columns[0].empty() && std::ranges::count(table.columns, kIndexColumn) == 0) {
    table.columns[0] = kIndexColumn;
  }
  if (header.has_title) {
    table.notes.push_back(
        absl::StrCat("the header is on line ", header.line, "; what is above it is skipped"));
  }
  if (body.repeated_headers > 0) {
    table.notes.push_back(
        absl::StrCat("skipped ", Plural(body.repeated_headers, "repeat"), " of the header"));
  }
  return table;
}

}  // namespace fairsweep::tables
