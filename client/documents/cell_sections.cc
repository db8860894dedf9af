// The sections with a row for each featured cell: its seeds, and its training time.

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/documents/blocks.h"
#include "client/documents/row_chart.h"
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
    ChartRow& row = rows.emplace_back(ChartRow{.label = view.LabelInSetting(*cell),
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
  Extent seconds;
  for (const v1::CellSummary* cell : cells) seconds.Include(SecondsOf(*cell));
  const auto [unit, length] = TimeUnitFor(seconds.high);
  const Scale scale = Scale::Exactly({0, seconds.high / length});
  std::vector<ChartRow> rows;
  for (const v1::CellSummary* cell : cells) {
    const double time = SecondsOf(*cell) / length;
    rows.push_back({.label = view.LabelInSetting(*cell),
                    .remark = devices_differ ? absl::StrJoin(DeviceKinds({cell}), ", ") : "",
                    .color = view.ColorOf(*cell),
                    .marks = BarMark(scale, 0, time),
                    .figure = absl::StrFormat("%.*f %s · %.1f×", time < 10 ? 2 : 0, time, unit,
                                              SecondsOf(*cell) / seconds.low)});
  }
  return RowPanel(setting, rows, scale);
}

}  // namespace

Section SeedSection(const SweepView& view) {
  const bool is_thinned = std::ranges::any_of(
      view.featured(), [](const v1::CellSummary* cell) { return cell->n() > kMostDots; });
  const bool has_summaries = std::ranges::any_of(view.featured(), IsSummary);
  return {.id = "seeds",
          .title = "Seeds",
          .lead = absl::StrCat(
              "Each dot is one seed's ", view.metric(), "; ", GoalWords(view.report().judging()),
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
              "The mean wall time of a run, without validation, and its ratio to the fastest in "
              "the panel. The cell with the best result is on top.",
          .body = PanelsOf(view.settings(), "settings", [&](const CellGroup& setting) {
            return TimePanel(view, setting, devices_differ);
          })};
}

}  // namespace fairsweep
