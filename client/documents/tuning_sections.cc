// The charts of a tuned sweep: what more trials buy, and the trials along each range.

#include <algorithm>
#include <map>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "client/documents/charts.h"
#include "client/documents/sections.h"
#include "client/render/report_parts.h"
#include "common/planning/ranges.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

// For each cell.
constexpr int kMostRunsDrawn = 300;
constexpr size_t kMostSettingsDrawn = 4;

Markup BudgetPanel(const SweepView& view, const CellGroup& setting) {
  std::vector<LineChart::Series> all;
  Extent costs{0, 0};
  Extent values;
  for (const v1::CellSummary* cell : First(kColorCount, setting.cells)) {
    if (cell->expected_best().empty()) continue;
    LineChart::Series& series = all.emplace_back(view.LabelInCondition(*cell), view.ColorOf(*cell));
    const int most = cell->expected_best().rbegin()->trials();
    for (const v1::BudgetPoint& point : cell->expected_best()) {
      series.points.push_back({point.cost(), point.value(), point.value(), point.value()});
      costs.Include(point.cost());
      // The first few are mostly bad luck, and would flatten the rest.
      if (4 * point.trials() >= most) values.Include(point.value());
    }
  }
  if (all.empty()) return {};
  // A side with nothing to tune gets no better.
  for (LineChart::Series& series : all) {
    if (series.points.size() == 1) series.points.emplace_back(series.points.front()).x = costs.high;
  }
  return Panel(setting.label, Draw({.style = LineChart::Style::kCurves,
                                    .x_title = "full runs spent on trials",
                                    .y_title = view.metric(),
                                    .x = Scale::Exactly(costs),
                                    .y = Scale::Upward(values),
                                    .series = std::move(all)}));
}

Scale ScaleOfRange(const v1::Range& range) {
  if (IsChoice(range)) {
    std::vector<std::string> names;

    for (const double position : ExtremesOf(range)) names.push_back(TextOfNumber(range, position));
    return Scale::OfNames(names);
  }
  return IsLogarithmic(range) ? Scale::OfPowers({range.low(), range.high()})
                              : Scale::Around({range.low(), range.high()});
}

// A panel for each of the cell's ranges, with a series for each rung.
Markup TrialPanels(const SweepView& view, const v1::Cell& cell,
                   std::span<const v1::Run* const> trials) {
  std::vector<double> scores;
  for (const v1::Run* run : trials) {
    if (run->has_value()) scores.push_back(run->value());
  }
  if (scores.empty()) return {};
  std::ranges::sort(scores);
  if (view.report().judging().goal() == v1::GOAL_MAXIMIZE) std::ranges::reverse(scores);
  Extent values;
  for (const double score : {scores.front(), scores[scores.size() * 3 / 4]}) values.Include(score);

  Markup panels;
  for (int position = 0; position < std::min<int>(cell.ranges_size(), kMostPanels); ++position) {
    std::vector<LineChart::Series> stages = {
        {"pruned at a ninth", 2}, {"pruned at a third", 1}, {"trained to the end", 0}};
    for (const v1::Run* run : trials) {
      const absl::StatusOr<TunedPoint> point =
          PointOf(cell.ranges(), {run->axes().begin(), run->axes().end()});
      if (!point.ok()) continue;
      const double x = (*point)[position];
      LineChart::Series& stage =
          stages.at(run->state() == v1::RUN_STATE_PRUNED ? run->rung_values_size() - 1 : 2);
      if (run->has_value()) stage.points.push_back({x, run->value(), run->value(), run->value()});
      if (run->state() == v1::RUN_STATE_DIVERGED && std::ranges::count(stage.diverged, x) == 0) {
        stage.diverged.push_back(x);
      }
    }
    std::erase_if(stages, [](const LineChart::Series& stage) {
      return stage.points.empty() && stage.diverged.empty();
    });
    const v1::Range& range = cell.ranges(position);
    panels += Panel(range.name(), Draw({.style = LineChart::Style::kScatter,
                                        .x_title = range.name(),
                                        .y_title = view.metric(),
                                        .x = ScaleOfRange(range),
                                        .y = Scale::Upward(values),
                                        .series = std::move(stages)}));
  }
  return Panels(panels);
}

CellList CellsWithTrialsDrawn(const SweepView& view) {
  CellList cells;
  if (!view.report().has_tuning()) return cells;
  for (const CellGroup& setting : First(kMostSettingsDrawn, view.settings())) {
    std::ranges::copy(First(kColorCount, setting.cells), std::back_inserter(cells));
  }
  return cells;
}

}  // namespace

std::vector<v1::ListRunsRequest> TrialRequests(const SweepView& view) {
  std::vector<v1::ListRunsRequest> requests;
  for (const v1::CellSummary* cell : CellsWithTrialsDrawn(view)) {
    v1::ListRunsRequest& request = requests.emplace_back();
    request.set_sweep(view.report().sweep().id());
    request.mutable_filter()->add_cells(cell->index());
    request.set_page_size(kMostRunsDrawn);
  }
  return requests;
}

Section BudgetSection(const SweepView& view) {
  return {
      .id = "tuning",
      .title = "What more tuning buys",
      .short_title = "Budget",
      .lead = absl::StrCat(
          "The expected best ", view.metric(), " among some of a round's trials, drawn at random; ",
          GoalWords(view.report().judging()),
          ". Where lines cross, the winner may change with the budget. A pruned trial is taken to "
          "gain as much after its rung as the finished ones did, so the left is an estimate."),
      .body = PanelsOf(view.settings(), "settings",
                       [&](const CellGroup& setting) { return BudgetPanel(view, setting); })};
}

Section TrialSection(const SweepView& view, const v1::GetSweepResponse& sweep,
                     std::span<const v1::Run> runs) {
  Section section{
      .id = "trials",
      .title = "Trials",
      .lead = absl::StrCat(
          "Each mark is a trial, at the last rung that it reached, among a cell's first ",
          kMostRunsDrawn,
          " runs. The worst quarter lie hollow at the edge, and a cross marks one that diverged.")};
  std::map<int, std::vector<const v1::Run*>> trials;
  for (const v1::Run& run : runs) {
    if (run.phase() == kTuningPhase) trials[run.cell_index()].push_back(&run);
  }
  const CellList cells = CellsWithTrialsDrawn(view);
  for (const v1::CellSummary* cell : cells) {
    const Markup panels = TrialPanels(view, sweep.cells(cell->index()), trials[cell->index()]);
    if (!panels.empty()) section.body += Html("<h3>{}</h3>{}", Name(view.Label(*cell)), panels);
  }
  if (!section.body.empty()) {
    section.body += CapNote("first", cells.size(), view.featured().size(), "cells");
  }
  return section;
}

}  // namespace fairsweep
