// A classifier's accuracy as more of its input is corrupted.

#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/documents/sections.h"
#include "common/architectures/conventions.h"
#include "common/planning/data.h"

namespace fairsweep {
namespace {

// On the test split, if there is one.
struct DecayMetrics {
  std::map<double, std::string> by_percent;
  std::string slope;
};

LineChart::Series Decay(const SweepView& view, const v1::CellSummary& cell,
                        const DecayMetrics& metrics) {
  LineChart::Series series{.label = view.LabelInCondition(cell), .color = view.ColorOf(cell)};
  if (const auto slope = cell.metrics().find(metrics.slope); slope != cell.metrics().end()) {
    absl::StrAppendFormat(&series.label, " (slope %.3f)", slope->second.mean());
  }
  for (const auto& [percent, metric] : metrics.by_percent) {
    const auto found = cell.metrics().find(metric);
    if (found == cell.metrics().end()) continue;
    const double mean = found->second.mean();
    series.points.push_back({percent, mean, mean - found->second.sd(), mean + found->second.sd()});
  }
  return series;
}

Markup CorruptionPanel(const SweepView& view, const CellGroup& setting, const DecayMetrics& metrics,
                       double majority_share) {
  std::vector<LineChart::Series> all;
  std::vector<double> percents;
  Extent accuracies;
  for (const v1::CellSummary* cell : First(kColorCount, setting.cells)) {
    LineChart::Series series = Decay(view, *cell, metrics);
    if (series.points.size() < 2) continue;
    for (const LineChart::Point& point : series.points) {
      percents.push_back(point.x);
      accuracies.Include(point.low);
      accuracies.Include(point.high);
    }
    all.push_back(std::move(series));
  }
  if (all.empty()) return {};
  std::optional<LineChart::Level> guessing;
  if (majority_share > 0) {
    guessing = {absl::StrFormat("guessing (%.3f)", majority_share), majority_share};
    accuracies.Include(majority_share);
  }
  const Markup chart = Draw({.style = LineChart::Style::kTrends,
                             .x_title = "corruption (%)",
                             .y_title = metrics.by_percent.at(0),
                             .x = Scale::Through(std::move(percents)),
                             .y = Scale::Upward(accuracies),
                             .series = std::move(all),
                             .level = std::move(guessing)});
  return Panel(setting.label,
               Html("{}{}", chart, CapNote("best", kColorCount, setting.cells.size(), "cells")));
}

}  // namespace

Section CorruptionSection(const SweepView& view, const v1::SweepSpec& spec) {
  const HeldOutSplit split(spec.data(), spec.data().has_test());
  const double majority = spec.datasets_size() > 1 ? 0 : split.majority_share;  // Each has its own.
  DecayMetrics metrics{{{0, split.Name(kAccuracy)}}, split.Name(kAccuracySlope)};
  for (const v1::CorruptedCopy& copy : spec.data().classification().corrupted()) {
    metrics.by_percent[100 * copy.rate()] = split.Name(CorruptedAccuracyName(copy.rate()));
  }
  return {.id = "corruption",
          .title = "Accuracy against corruption",
          .short_title = "Corruption",
          .lead = absl::StrCat(
              "The mean over seeds", view.has_rates() ? " at the best learning rate" : "",
              ", with whiskers of one standard deviation. Guessing is always giving the most "
              "common label; a model that starts near it has a flat slope for want of anything to "
              "lose."),
          .body = PanelsOf(view.settings(), "settings", [&](const CellGroup& setting) {
            return CorruptionPanel(view, setting, metrics, majority);
          })};
}

}  // namespace fairsweep
