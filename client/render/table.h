#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fairsweep {

// Columns of text, aligned by display width. Cells may hold anything: they are escaped.
class Table {
 public:
  enum class Align : uint8_t { kLeft, kRight };

  // Add every column before the first row.
  void AddColumn(std::string_view title, Align align = Align::kLeft);

  // One cell for each column.
  void AddRow(std::vector<std::string> cells);

  // A line between rows, which has no part in the columns' widths.
  void AddHeading(std::string_view text);

  // Leaves out columns that are empty in every row.
  std::string Render() const;

 private:
  struct Column {
    std::string title;
    Align align;
    int widest_cell = 0;
  };
  struct Row {
    std::string heading;
    std::vector<std::string> cells;  // Empty for a heading.
  };

  std::string RenderLine(const std::vector<std::string>& cells) const;

  std::vector<Column> columns_;
  std::vector<Row> rows_;
};

}  // namespace fairsweep
