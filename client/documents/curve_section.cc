// Metrics along the steps of training.

#include <algorithm>
#include <map>
#include <utility>

#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/documents/sections.h"
#include "client/render/report_parts.h"
#include "common/planning/judging.h"

namespace fairsweep {
namespace {

constexpr int kPointsInCurve = 80;
constexpr size_t kMostJudged = 8;
// The loss falls so far in this share of the steps that it would flatten the rest.
constexpr double kSteepShare = 0.15;

using CurvesByCell = std::map<int, const v1::Curve*>;

// The trainer's, then those that are judged, which a user's command may report all along.
std::vector<std::string> PlottedMetrics(const SweepView& view) {
  std::vector<std::string> metrics = {"train_loss", "probe_loss", "probe_accuracy"};
  std::vector<std::string> judged = OtherMetrics(view.report().judging());
  judged.insert(judged.begin(), view.metric());
  for (const std::string& metric : First(kMostJudged, judged)) {
    if (std::ranges::count(metrics, metric) == 0) metrics.push_back(metric);
  }
  return metrics;
}

Markup CurvePanel(const SweepView& view, const CellGroup& setting, const std::string& metric,
                  const CurvesByCell& curves) {
  const auto cells = First(kColorCount, setting.cells);
  const CellList in_scale = view.InScale({cells.begin(), cells.end()});
  std::vector<LineChart::Series> all;
  Extent steps{0, 0};
  Extent values;
  for (const v1::CellSummary* cell : cells) {
    const auto found = curves.find(cell->index());
    if (found == curves.end()) continue;
    const auto last_step = static_cast<double>(found->second->points().rbegin()->step());
    const bool sets_scale = std::ranges::count(in_scale, cell) > 0;
    LineChart::Series& series = all.emplace_back(
        LineChart::Series{.label = view.LabelInCondition(*cell), .color = view.ColorOf(*cell)});
    for (const v1::CurvePoint& point : found->second->points()) {
      const auto step = static_cast<double>(point.step());
      series.points.push_back({step, point.mean(), point.low(), point.high()});
      steps.Include(step);
      if (!sets_scale || step < kSteepShare * last_step) continue;
      values.Include(point.low());
      values.Include(point.high());
    }
  }
  if (all.empty()) return {};
  const Markup chart = Draw({.style = LineChart::Style::kCurves,
                             .x_title = "step",
                             .y_title = metric,
                             .x = Scale::Exactly(steps),
                             .y = Scale::Upward(values),
                             .series = std::move(all)});
  return Panel(setting.label,
               Html("{}{}", chart, CapNote("best", kColorCount, setting.cells.size(), "cells")));
}

}  // namespace

std::vector<v1::ListCurvesRequest> CurveRequests(const SweepView& view) {
  std::vector<v1::ListCurvesRequest> requests;
  if (view.report().sweep().imported()) return requests;
  for (const std::string& metric : PlottedMetrics(view)) {
    v1::ListCurvesRequest request;
    request.set_sweep(view.report().sweep().id());
    request.set_metric(metric);
    request.set_max_points(kPointsInCurve);
    for (const CellGroup& setting : First(kMostPanels, view.settings())) {
      for (const v1::CellSummary* cell : First(kColorCount, setting.cells)) {
        if (cell->metrics().contains(metric)) request.add_cells(cell->index());
      }
    }
    if (!request.cells().empty()) requests.push_back(std::move(request));
  }
  return requests;
}

Section CurveSection(const SweepView& view, std::span<const v1::Curve> curves) {
  Section section{.id = "curves",
                  .title = "Curves",
                  .lead =
                      "The line is the mean over seeds, and the band reaches from the lowest seed "
                      "to the highest. The first steps may lie off the scale."};
  for (const std::string& metric : PlottedMetrics(view)) {
    CurvesByCell by_cell;
    for (const v1::Curve& curve : curves) {
      if (curve.metric() == metric && curve.points_size() > 1) by_cell[curve.cell_index()] = &curve;
    }
    const Markup panels = PanelsOf(view.settings(), "settings", [&](const CellGroup& setting) {
      return CurvePanel(view, setting, metric, by_cell);
    });
    if (panels.empty()) continue;
    std::string_view heading = metric;
    if (metric == "train_loss") heading = "Loss on the training batches";
    if (metric == "probe_loss") heading = "Loss on a fixed sample of the validation data";
    if (metric == "probe_accuracy") heading = "Accuracy on a fixed sample of the validation data";
    section.body += Html("<h3>{}</h3>{}", heading, panels);
  }
  return section;
}

}  // namespace fairsweep
