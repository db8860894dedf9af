#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/documents/sections.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

// Its name, and its length in seconds.
std::pair<const char*, int> TimeUnitFor(double seconds) {
  if (seconds < 300) return {"s", 1};
  return seconds < 18000 ? std::pair("min", 60) : std::pair("h", 3600);
}

CellList BestOf(const CellGroup& setting) {
  const auto best = First(kMostRows, setting.cells);
  return {best.begin(), best.end()};
}

Markup RowPanel(const CellGroup& setting, std::span<const ChartRow> rows, const Scale& scale) {
  if (rows.empty()) return {};
  return Panel(setting.label, Html("{}{}", RowChart(rows, scale),
                                   CapNote("best", kMostRows, setting.cells.size(), "cells")));
}

Markup SeedPanel(const SweepView& view, const CellGroup& setting) {
  const CellList cells = BestOf(setting);
  const CellList in_scale = view.InScale(cells);
  Extent extent = SeedExtent(in_scale);
  for (const v1::CellSummary* cell : in_scale) {
    if (!cell->has_interval()) continue;
    extent.Include(cell->interval().low());
    extent.Include(cell->interval().high());
  }
  if (extent.empty()) return {};
  const Scale scale = Scale::Around(extent);
  std::vector<ChartRow> rows;
  for (const v1::CellSummary* cell : cells) {
    ChartRow& row = rows.emplace_back(ChartRow{.label = view.LabelInCondition(*cell),
                                               .remark = DescribeLostSeeds(*cell),
                                               .color = view.ColorOf(*cell)});
    if (!cell->has_mean()) continue;
    row.figure = FormatMetric(cell->mean());
    if (cell->has_interval()) {
      row.marks += IntervalMark(scale, cell->interval().low(), cell->interval().high());
    }
    row.marks += MeanMark(scale, cell->mean());
    row.marks += SeedMarks(scale, cell->values());
  }
  return RowPanel(setting, rows, scale);
}

// 0 if the cell's runs did not report it.
double SecondsOf(const v1::CellSummary& cell) {
  const auto found = cell.metrics().find("train_seconds");
  return found == cell.metrics().end() ? 0 : found->second.mean();
}

std::set<std::string> DeviceKinds(const CellList& cells) {
  std::set<std::string> kinds;
  for (const v1::CellSummary* cell : cells) {
    for (const v1::Hardware& hardware : cell->hardware()) kinds.insert(hardware.device_kind());
  }
  kinds.erase("");
  return kinds;
}

Markup TimePanel(const SweepView& view, const CellGroup& setting, bool devices_differ) {
  CellList cells = BestOf(setting);
  std::erase_if(cells, [](const v1::CellSummary* cell) { return SecondsOf(*cell) <= 0; });
  const bool by_processor = DeviceKinds(cells) == std::set<std::string>{"cpu"} &&
                            std::ranges::all_of(cells, &v1::CellSummary::has_cpu_seconds);
  const auto seconds_of = [&](const v1::CellSummary* cell) {
    return by_processor ? cell->cpu_seconds().mean() : SecondsOf(*cell);
  };
  Extent seconds;
  for (const v1::CellSummary* cell : cells) seconds.Include(seconds_of(cell));
  const auto [unit, length] = TimeUnitFor(seconds.high);
  const Scale scale = Scale::Exactly({0, seconds.high / length});
  std::vector<ChartRow> rows;
  for (const v1::CellSummary* cell : cells) {
    const double time = seconds_of(cell) / length;
    const std::string clock =
        by_processor ? absl::StrFormat(" of CPU (%.3g %s wall)", SecondsOf(*cell) / length, unit)
                     : "";
    rows.push_back({.label = view.LabelInCondition(*cell),
                    .remark = devices_differ ? absl::StrJoin(DeviceKinds({cell}), ", ") : "",
                    .color = view.ColorOf(*cell),
                    .marks = BarMark(scale, 0, time),
                    .figure = absl::StrFormat("%.*f %s%s · %.1f×", time < 10 ? 2 : 0, time, unit,
                                              clock, seconds_of(cell) / seconds.low)});
  }
  return RowPanel(setting, rows, scale);
}

constexpr size_t kMostUnfoldedRows = 80;
// A browser takes seconds to lay out more.
constexpr size_t kMostTableRows = 5000;

Markup ClassOf(const Table::Column& column) {
  return column.align == Table::Align::kRight ? Html(R"( class="number")") : Markup();
}

Markup Linked(const std::string& link, const std::string& text) {
  return link.empty() ? Markup(text) : Html(R"(<a href="{}">{}</a>)", link, text);
}

Markup TableRow(const Table& table, const Table::Row& row) {
  if (row.cells.empty()) {
    return Html(R"(<tr class="heading"><th colspan="{}">{}</th></tr>)", table.columns().size(),
                row.heading);
  }
  Markup cells;
  for (size_t i = 0; i < row.cells.size(); ++i) {
    cells += Html("<td{}>{}</td>", ClassOf(table.columns()[i]),
                  Linked(i == 0 ? row.link : "", row.cells[i]));
  }
  return Html("<tr{}{}>{}</tr>", row.is_indented ? Html(R"( class="indented")") : Markup(),
              row.link.empty() ? Markup() : Html(R"( data-key="{}")", row.link), cells);
}

}  // namespace

Markup HtmlTable(const Table& whole) {
  const Table table = whole.WithoutEmptyColumns();
  Markup titles;
  for (const Table::Column& column : table.columns()) {
    titles +=
        Html(R"(<th scope="col"{}>{}</th>)", ClassOf(column), Linked(column.link, column.title));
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

// The sections with a row for each featured cell: its seeds, and its training time.

Section SeedSection(const SweepView& view) {
  const bool is_thinned = std::ranges::any_of(
      view.featured(), [](const v1::CellSummary* cell) { return cell->n() > kMostDots; });
  const bool has_summaries = std::ranges::any_of(view.featured(), IsSummary);
  return {.id = "seeds",
          .title = view.report().has_tuning() ? "Scores" : "Seeds",
          .lead = absl::StrCat(
              "Each dot is one ", view.report().has_tuning() ? "round" : "seed", "'s ",
              view.metric(), "; ", GoalWords(view.report().judging()),
              ", and the best cell is on top. The line is the mean, and the shading its ",
              FormatShare(1 - view.report().judging().alpha()), " interval.",
              view.has_rates() ? " Cells are shown at their best learning rates." : "",
              has_summaries ? " A cell that was given as a mean has no dots." : "",
              is_thinned ? absl::StrCat(" Of more than ", kMostDots,
                                        " seeds, evenly spaced ranks are drawn.")
                         : ""),
          .body = PanelsOf(view.settings(), "settings",
                           [&](const CellGroup& setting) { return SeedPanel(view, setting); })};
}

Section TimeSection(const SweepView& view) {
  const bool devices_differ = DeviceKinds(view.featured()).size() > 1;
  return {.id = "time",
          .title = "Training time",
          .lead =
              "The mean time of a run, and its ratio to the fastest in the panel. It is processor "
              "time where that is known, which a busy machine does not add to, and otherwise wall "
              "time. The cell with the best result is on top.",
          .body = PanelsOf(view.settings(), "settings", [&](const CellGroup& setting) {
            return TimePanel(view, setting, devices_differ);
          })};
}

// The tables that a terminal shows too.

Section FigureSection(const SweepView& view) {
  if (view.report().verdicts().empty()) return {};
  Markup notes;
  for (const std::string& note : VerdictNotes(view.report())) notes += Html("<li>{}</li>", note);
  return {
      .id = "figures",
      .title = "Verdicts in figures",
      .body = Html(R"({}<ul class="note">{}</ul>)", HtmlTable(VerdictTable(view.report())), notes)};
}

Section RoundSection(const SweepView& view) {
  if (!view.report().has_tuning()) return {};
  return {.id = "rounds",
          .title = "Rounds",
          .lead = absl::StrCat(RoundCaption(view.report()),
                               ". A pick's own trial flatters it, so no verdict uses that."),
          .body = HtmlTable(RoundTable(view.report()))};
}

Section CellSection(const SweepView& view) {
  if (view.cells().empty()) return {};
  return {.id = "cells",
          .title = "Cells",
          .lead = absl::StrCat(CellCaption(view.report()), "."),
          .body = HtmlTable(CellTable(view.report()))};
}

}  // namespace fairsweep
