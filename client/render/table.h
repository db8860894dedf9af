#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fairsweep {

// Columns of text, aligned by display width. Cells may hold anything: their control characters are
// spelled out.
class Table {
 public:
  // Columns on the right hold figures, and never users' text.
  enum class Align : uint8_t { kLeft, kRight };

  struct Column {
    std::string title;
    Align align;
    int widest_cell = 0;
    // Where its title leads on a page. In a Row, where its first cell does.
    std::string link;
  };
  struct Row {
    std::string heading;
    std::vector<std::string> cells;  // Empty for a heading.
    bool is_indented = false;
    std::string link;
  };

  // Add every column before the first row.
  void AddColumn(std::string_view title, Align align = Align::kLeft);

  // One cell for each column. A row is indented to show that it belongs to the last heading.
  void AddRow(std::vector<std::string> cells, bool is_indented = false);

  // A line between rows, which has no part in the columns' widths.
  void AddHeading(std::string_view text);

  // For a terminal. Leaves out columns that are empty in every row.
  std::string Render() const;

  // For other formats.
  Table WithoutEmptyColumns() const;
  const std::vector<Column>& columns() const { return columns_; }
  const std::vector<Row>& rows() const { return rows_; }
  Column& column(size_t index) { return columns_.at(index); }
  Row& row(size_t index) { return rows_.at(index); }

 private:
  std::string RenderLine(const Row& row) const;

  std::vector<Column> columns_;
  std::vector<Row> rows_;
};

}  // namespace fairsweep
