#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/input/document.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

// Whether DecodeTable's text is meant as JSON or JSON lines, valid or not.
bool LooksLikeJson(std::string_view text);

// Passes each of the JSON values that follow one another in `text` to `take`, which is also told
// whether it is the only one. Python's NaN and Infinity become scalars of that text. Errors come
// from ErrorAt, or from `take`.
absl::Status ParseJsonValues(std::string_view text,
                             absl::FunctionRef<absl::Status(const Node&, bool alone)> take);

// Reads a value as Python prints it, or as JSON has it: {'lr': 0.1, 'sizes': (16, 32), 'x': None}.
// Any other object, such as <class 'Adam'>, is a scalar of its text. Unset if it is cut short or
// nested too deep. Every node has the given line.
std::optional<Node> ParsePythonLiteral(std::string_view text, int line);

// Builds a table from JSON values, row by row. An object's members become columns of their own,
// such as "config.lr". Errors come from ErrorAt.
class Flattener {
 public:
  // Adds to the row in progress. With no name, `value` must be an object.
  absl::Status Put(const std::string& name, const Node& value);

  // Gives the row in progress pandas' index, unless it has a column of that name.
  void PutIndex(std::string_view label);

  void EndRow(int line);

  Table Finish() && { return std::move(table_); }

 private:
  size_t ColumnOf(const std::string& name);

  Table table_;
  std::unordered_map<std::string, size_t> columns_;
  std::map<size_t, std::string> row_;
};

}  // namespace fairsweep::tables
