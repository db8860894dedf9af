#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "absl/status/status.h"
#include "client/input/node.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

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
