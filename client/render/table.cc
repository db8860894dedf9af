#include "client/render/table.h"

#include <algorithm>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/render/display.h"

namespace fairsweep {

void Table::AddColumn(std::string_view title, Align align) {
  columns_.push_back({EscapeControls(title), align});
}

void Table::AddRow(std::vector<std::string> cells) {
  CHECK_EQ(cells.size(), columns_.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    cells[i] = EscapeControls(cells[i]);
    columns_[i].widest_cell = std::max(columns_[i].widest_cell, DisplayWidth(cells[i]));
  }
  rows_.push_back({.cells = std::move(cells)});
}

void Table::AddHeading(std::string_view text) {
  rows_.push_back({.heading = EscapeControls(text)});
}

std::string Table::Render() const {
  std::vector<std::string> titles;
  titles.reserve(columns_.size());
  for (const Column& column : columns_) titles.push_back(column.title);
  std::string text = RenderLine(titles);
  for (const Row& row : rows_) {
    text.append(row.cells.empty() ? row.heading + "\n" : RenderLine(row.cells));
  }
  return text;
}

std::string Table::RenderLine(const std::vector<std::string>& cells) const {
  std::string line;
  for (size_t i = 0; i < cells.size(); ++i) {
    const Column& column = columns_[i];
    if (column.widest_cell == 0) continue;
    const int width = std::max(column.widest_cell, DisplayWidth(column.title));
    const std::string padding(width - DisplayWidth(cells[i]), ' ');
    absl::StrAppend(&line, column.align == Align::kLeft ? cells[i] + padding : padding + cells[i],
                    "  ");
  }
  absl::StripTrailingAsciiWhitespace(&line);
  return line + "\n";
}

}  // namespace fairsweep
