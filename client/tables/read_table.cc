#include "client/tables/read_table.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/input/document.h"
#include "client/tables/delimited.h"
#include "client/tables/json_tree.h"
#include "client/tables/text.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::tables {
namespace {

using Kind = Node::Kind;
using Names = std::span<const std::string>;

bool Holds(const Node& node, Kind kind) {
  return !node.children.empty() &&
         std::ranges::all_of(node.children, [&](const Node& item) { return item.is(kind); });
}

bool IsListOf(const Node* node, Kind kind) {
  return node != nullptr && node->is(Kind::kList) && Holds(*node, kind);
}

absl::Status AddRecord(const Node& record, Flattener& out) {
  if (!record.is(Kind::kMapping)) {
    return ErrorAt(record.line, R"(expected a row such as {"model": "deep", "loss": 2.8})");
  }
  RETURN_IF_ERROR(out.Put("", record));
  out.EndRow(record.line);
  return absl::OkStatus();
}

absl::Status AddRecords(const Node& list, Flattener& out) {
  for (const Node& record : list.children) RETURN_IF_ERROR(AddRecord(record, out));
  return absl::OkStatus();
}

// Rows as lists under a list of names. `index` may be null.
absl::Status AddLists(const Node& names, std::span<const Node> rows, const Node* index,
                      Flattener& out) {
  for (size_t position = 0; const Node& row : rows) {
    if (row.children.size() != names.children.size()) {
      return ErrorAt(row.line,
                     absl::StrCat("this row has ", Plural(std::ssize(row.children), "value"),
                                  " for ", Plural(std::ssize(names.children), "column")));
    }
    for (size_t column = 0; column < row.children.size(); ++column) {
      RETURN_IF_ERROR(out.Put(names.children[column].text, row.children[column]));
    }
    if (index && position < index->children.size()) out.PutIndex(index->children[position++].text);
    out.EndRow(row.line);
  }
  return absl::OkStatus();
}

// {"loss": [2.8, 2.9], ...}
absl::Status AddColumnLists(const Node& root, Flattener& out) {
  const Node& first = root.children[0];
  for (const Node& column : root.children) {
    if (column.children.size() == first.children.size()) continue;
    return ErrorAt(column.line, absl::StrCat(Quote(column.key), " has ",
                                             Plural(std::ssize(column.children), "value"), ", but ",
                                             Quote(first.key), " has ", first.children.size()));
  }
  for (size_t row = 0; row < first.children.size(); ++row) {
    for (const Node& column : root.children) {
      RETURN_IF_ERROR(out.Put(column.key, column.children[row]));
    }
    out.EndRow(first.children[row].line);
  }
  return absl::OkStatus();
}

// {"loss": {"0": 2.8, "1": 2.9}, ...}
absl::Status AddColumnObjects(const Node& root, Flattener& out) {
  std::vector<std::vector<std::pair<const Node*, const Node*>>> rows;
  std::unordered_map<std::string_view, size_t> positions;
  for (const Node& column : root.children) {
    for (const Node& value : column.children) {
      const auto [entry, is_new] = positions.try_emplace(value.key, rows.size());
      if (is_new) rows.emplace_back();
      rows[entry->second].emplace_back(&column, &value);
    }
  }
  for (const auto& row : rows) {
    for (const auto& [column, value] : row) RETURN_IF_ERROR(out.Put(column->key, *value));
    out.PutIndex(row[0].second->key);
    out.EndRow(row[0].second->line);
  }
  return absl::OkStatus();
}

// {"0": {"loss": 2.8, ...}, ...}
absl::Status AddRowObjects(const Node& root, Flattener& out) {
  for (const Node& record : root.children) {
    RETURN_IF_ERROR(out.Put("", record));
    out.PutIndex(record.key);
    out.EndRow(record.line);
  }
  return absl::OkStatus();
}

// How much an object's keys look like the names of columns.
std::pair<int, bool> RankAsColumns(const Node& object, Names wanted) {
  std::vector<std::string> keys;
  keys.reserve(object.children.size());
  for (const Node& member : object.children) keys.push_back(member.key);
  const bool numbered = std::ranges::all_of(
      keys, [](const std::string& key) { return std::ranges::all_of(key, absl::ascii_isdigit); });
  return {CountMatches(keys, wanted), !numbered};
}

absl::Status AddObjectOfObjects(const Node& root, Names wanted, Flattener& out) {
  const auto outer = RankAsColumns(root, wanted);
  const auto inner = RankAsColumns(root.children[0], wanted);
  if (outer > inner) return AddColumnObjects(root, out);
  // The wanted names may lie deeper, as "config.lr" does.
  if (inner > outer || !Holds(root.children[0], Kind::kScalar)) return AddRowObjects(root, out);
  return ErrorAt(root.line,
                 "the outer keys could name the columns or the rows, and the names asked for do "
                 "not tell which; check them, or write a list of records");
}

absl::Status AddObject(const Node& root, Names wanted, Flattener& out) {
  const Node* data = root.Find("data");
  if (IsListOf(root.Find("columns"), Kind::kScalar) && IsListOf(data, Kind::kList)) {
    return AddLists(*root.Find("columns"), data->children, root.Find("index"), out);
  }
  if (Holds(root, Kind::kList) && RankAsColumns(root, wanted).first > 1) {
    return AddColumnLists(root, out);
  }
  const Node* records = nullptr;
  for (const Node& member : root.children) {
    if (!IsListOf(&member, Kind::kMapping)) continue;
    if (records) {
      return ErrorAt(member.line, absl::StrCat("the rows could be those of ", Quote(records->key),
                                               " or of ", Quote(member.key), "; keep only one"));
    }
    records = &member;
  }
  if (records) return AddRecords(*records, out);
  if (Holds(root, Kind::kList)) return AddColumnLists(root, out);
  if (Holds(root, Kind::kMapping)) return AddObjectOfObjects(root, wanted, out);
  return AddRecord(root, out);
}

// MLflow's search gives a thousand runs at a time, and a token if there are more.
absl::Status CheckIsWhole(const Node& root) {
  for (const Node& member : root.children) {
    if ((member.key != "next_page_token" && member.key != "nextPageToken") || member.text.empty()) {
      continue;
    }
    return ErrorAt(member.line, absl::StrCat("this reply has a ", Quote(member.key),
                                             ", so it is only a part of the runs; fetch every "
                                             "page, and join their runs in one list"));
  }
  return absl::OkStatus();
}

absl::Status AddDocument(const Node& root, Names wanted, Flattener& out) {
  if (root.is(Kind::kMapping)) return AddObject(root, wanted, out);
  if (!Holds(root, Kind::kList)) return AddRecords(root, out);
  return AddLists(root.children[0], std::span(root.children).subspan(1), nullptr, out);
}

// Reads JSON lines, or JSON in any of the layouts of docs/reference/import.md, from DecodeTable's
// text. Errors come from ErrorAt.
absl::StatusOr<Table> ReadJsonTable(std::string_view text, Names wanted) {
  Flattener out;
  RETURN_IF_ERROR(ParseJsonValues(text, [&](const Node& value, bool alone) -> absl::Status {
    RETURN_IF_ERROR(CheckIsWhole(value));
    return alone ? AddDocument(value, wanted, out) : AddRecord(value, out);
  }));
  return std::move(out).Finish();
}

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

// Replaces each column of dictionaries with a column for each of their keys, such as "config.lr".
// Pandas writes such columns, as in the export of Weights & Biases' guide. Errors come from
// ErrorAt.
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

}  // namespace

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
