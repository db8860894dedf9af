#include "client/render/table.h"

#include <algorithm>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

int IndentOf(const Table::Row& row, size_t column) {
  return row.is_indented && column == 0 ? 2 : 0;
}

}  // namespace

void Table::AddColumn(std::string_view title, Align align) {
  columns_.push_back({EscapeControls(title), align});
}

void Table::AddRow(std::vector<std::string> cells, bool is_indented) {
  CHECK_EQ(cells.size(), columns_.size());
  Row& row = rows_.emplace_back(Row{.cells = std::move(cells), .is_indented = is_indented});
  for (size_t i = 0; i < columns_.size(); ++i) {
    row.cells[i] = EscapeControls(row.cells[i]);
    columns_[i].widest_cell =
        std::max(columns_[i].widest_cell, IndentOf(row, i) + DisplayWidth(row.cells[i]));
  }
}

void Table::AddHeading(std::string_view text) {
  rows_.push_back({.heading = EscapeControls(text)});
}

std::string Table::Render() const {
  Row titles;
  titles.cells.reserve(columns_.size());
  for (const Column& column : columns_) titles.cells.push_back(column.title);
  std::string text = RenderLine(titles);
  for (const Row& row : rows_) {
    text.append(row.cells.empty() ? row.heading + "\n" : RenderLine(row));
  }
  return text;
}

Table Table::WithoutEmptyColumns() const {
  Table table = *this;
  for (auto i = std::ssize(columns_) - 1; i >= 0; --i) {
    if (columns_[i].widest_cell > 0) continue;
    table.columns_.erase(table.columns_.begin() + i);
    for (Row& row : table.rows_) {
      if (!row.cells.empty()) row.cells.erase(row.cells.begin() + i);
    }
  }
  return table;
}

std::string Table::RenderLine(const Row& row) const {
  std::string line;
  for (size_t i = 0; i < columns_.size(); ++i) {
    const Column& column = columns_[i];
    if (column.widest_cell == 0) continue;
    const std::string cell = std::string(IndentOf(row, i), ' ') + row.cells[i];
    const int width = std::max(column.widest_cell, DisplayWidth(column.title));
    const std::string padding(width - DisplayWidth(cell), ' ');
    absl::StrAppend(&line, column.align == Align::kLeft ? cell + padding : padding + cell, "  ");
  }
  absl::StripTrailingAsciiWhitespace(&line);
  return line + "\n";
}

}  // namespace fairsweep
