#include "client/tables/nested_fields.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/input/source_error.h"
#include "client/tables/flattener.h"
#include "client/tables/python_literal.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::tables {
namespace {

// Text may start with a brace too, so some field must be a whole dictionary.
bool HoldsDictionaries(const Table& table, size_t column) {
  bool has_one = false;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    const std::string_view text = table.rows.At(row, column);
    if (text.empty()) continue;
    if (!text.starts_with('{')) return false;
    has_one = has_one || ParsePythonLiteral(text, 1).value_or(Node{}).is(Node::Kind::kMapping);
  }
  return has_one;
}

}  // namespace

absl::StatusOr<Table> ExpandNestedFields(Table table) {
  std::vector<bool> is_nested(table.columns.size());
  bool has_any = false;
  for (size_t column = 0; column < is_nested.size(); ++column) {
    is_nested[column] = HoldsDictionaries(table, column);
    has_any = has_any || is_nested[column];
  }
  if (!has_any) return table;

  Flattener out;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    const int line = table.rows.LineOf(row);
    for (size_t column = 0; column < is_nested.size(); ++column) {
      const std::string_view text = table.rows.At(row, column);
      if (text.empty()) continue;
      const std::optional<Node> value =
          is_nested[column] ? ParsePythonLiteral(text, line)
                            : Node{Node::Kind::kScalar, line, "", std::string(text)};
      if (!value) {
        return ErrorAt(line,
                       absl::StrCat("column ", Quote(table.columns[column]), ": ", Quote(text),
                                    " is no whole dictionary; is it cut short?"));
      }
      RETURN_IF_ERROR(out.Put(table.columns[column], *value));
    }
    out.EndRow(line);
  }
  Table flat = std::move(out).Finish();
  table.columns = std::move(flat.columns);
  table.rows = std::move(flat.rows);
  return table;
}

}  // namespace fairsweep::tables
