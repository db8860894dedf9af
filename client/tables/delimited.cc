#include "client/tables/delimited.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/input/source_error.h"
#include "client/tables/header.h"
#include "client/tables/record_scanner.h"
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
