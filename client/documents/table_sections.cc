// The tables that a terminal shows too.

#include "absl/strings/str_cat.h"
#include "client/documents/blocks.h"
#include "client/documents/sections.h"
#include "client/render/report_parts.h"

namespace fairsweep {
namespace {

constexpr size_t kMostUnfoldedRows = 80;
// A browser takes seconds to lay out more.
constexpr size_t kMostTableRows = 5000;

Markup ClassOf(const Table::Column& column) {
  return column.align == Table::Align::kRight ? Html(R"( class="number")") : Markup();
}

Markup TableRow(const Table& table, const Table::Row& row) {
  if (row.cells.empty()) {
    return Html(R"(<tr class="heading"><th colspan="{}">{}</th></tr>)", table.columns().size(),
                row.heading);
  }
  Markup cells;
  for (size_t i = 0; i < row.cells.size(); ++i) {
    cells += Html("<td{}>{}</td>", ClassOf(table.columns()[i]), row.cells[i]);
  }
  return Html("<tr{}>{}</tr>\n", row.is_indented ? Html(R"( class="indented")") : Markup(), cells);
}

Markup HtmlTable(const Table& whole) {
  const Table table = whole.WithoutEmptyColumns();
  Markup titles;
  for (const Table::Column& column : table.columns()) {
    titles += Html(R"(<th scope="col"{}>{}</th>)", ClassOf(column), column.title);
  }
  Markup rows;
  for (const Table::Row& row : First(kMostTableRows, table.rows())) rows += TableRow(table, row);
  Markup html = Html(R"(<div class="table" tabindex="0"><table><thead><tr>{}</tr></thead>)"
                     R"(<tbody>{}</tbody></table></div>)",
                     titles, rows);
  if (table.rows().size() <= kMostUnfoldedRows) return html;
  return Html("{}{}", Folded("Show the table", html),
              CapNote("first", kMostTableRows, table.rows().size(),
                      "rows; report --markdown prints them all"));
}

}  // namespace

Section FigureSection(const SweepView& view) {
  if (view.report().verdicts().empty()) return {};
  Markup notes;
  for (const std::string& note : VerdictNotes(view.report())) notes += Html("<li>{}</li>", note);
  return {
      .id = "figures",
      .title = "Verdicts in figures",
      .body = Html(R"({}<ul class="note">{}</ul>)", HtmlTable(VerdictTable(view.report())), notes)};
}

Section CellSection(const SweepView& view) {
  if (view.cells().empty()) return {};
  return {.id = "cells",
          .title = "Cells",
          .lead = absl::StrCat(CellCaption(view.report()), "."),
          .body = HtmlTable(CellTable(view.report()))};
}

}  // namespace fairsweep
