#include "client/tables/read_table.h"

#include <utility>
#include <vector>

#include "client/input/source_error.h"
#include "client/tables/columns.h"
#include "client/tables/delimited.h"
#include "client/tables/json_table.h"
#include "client/tables/json_tree.h"
#include "client/tables/nested_fields.h"
#include "client/tables/text.h"
#include "common/base/status_macros.h"

namespace fairsweep::tables {

absl::StatusOr<Table> ReadTable(std::string bytes, std::span<const std::string> wanted) {
  if (bytes.size() > kMaxTableBytes) return ErrorAt(1, "a table holds at most 1 GiB");
  std::vector<std::string> notes;
  ASSIGN_OR_RETURN(const std::string text, DecodeTable(std::move(bytes), notes));
  if (Trim(text).empty()) return ErrorAt(1, "the file is empty");
  ASSIGN_OR_RETURN(Table table,
                   LooksLikeJson(text) ? ReadJsonTable(text, wanted) : ReadDelimited(text, wanted));
  if (std::cmp_less(CountMatches(table.columns, wanted), wanted.size())) {
    ASSIGN_OR_RETURN(table, ExpandNestedFields(std::move(table)));
  }
  if (table.rows.empty()) return ErrorAt(table.header_line, "the table has no rows");
  table.notes.insert(table.notes.begin(), notes.begin(), notes.end());
  return table;
}

}  // namespace fairsweep::tables
