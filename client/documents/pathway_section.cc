// How routed models share each layer among their pathways.

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/documents/sections.h"

namespace fairsweep {
namespace {

// The classes c8 to c10, which no series has.
constexpr int kShadeCount = 3;
// A narrower share has no room for its figure.
constexpr double kLabelledShare = 12;

struct Routing {
  const v1::CellSummary* cell;
  // In percent, by layer and pathway.
  std::map<int, std::map<std::string, double>> layers;
};

// From the metrics pathway/LAYER/NAME.
Routing RoutingOf(const v1::CellSummary* cell) {
  Routing routing{.cell = cell};
  for (const auto& [metric, summary] : cell->metrics()) {
    if (!metric.starts_with("pathway/")) continue;
    const std::vector<std::string> parts = absl::StrSplit(metric, absl::MaxSplits('/', 2));
    if (int layer = 0; parts.size() == 3 && absl::SimpleAtoi(parts[1], &layer)) {
      routing.layers[layer][parts[2]] = 100 * summary.mean();
    }
  }
  return routing;
}

// `shades` has the color of each pathway that the page has shown so far.
Markup RoutingPanel(const SweepView& view, const Routing& routing,
                    std::map<std::string, int>& shades) {
  const Scale scale = Scale::Exactly({0, 100}, "%");
  std::vector<ChartRow> rows;
  std::map<std::string, int> used;
  for (const auto& [layer, weights] : routing.layers) {
    if (rows.size() == kMostRows) break;
    ChartRow& row = rows.emplace_back(ChartRow{.label = absl::StrCat("layer ", layer)});
    double start = 0;
    for (const auto& [name, weight] : weights) {
      const int next = kColorCount + static_cast<int>(shades.size()) % kShadeCount;
      const int shade = used[name] = shades.try_emplace(name, next).first->second;
      const std::string figure = absl::StrFormat("%.0f%%", weight);
      row.marks += Html(R"(<g class="share c{}"><title>{}: {}</title>{})"
                        R"(<text x="{}%" y="19">{}</text></g>)",
                        shade, name, figure, BarMark(scale, start, start + weight),
                        scale.Place(start + weight / 2), weight < kLabelledShare ? "" : figure);
      start += weight;
    }
  }
  Markup keys;
  for (const auto& [name, shade] : used) {
    keys += LegendEntry(shade, Html(R"(<rect class="bar" x="10" width="12" height="12"/>)"), name);
  }
  return Panel(view.Label(*routing.cell),
               Html("{}{}{}", RowChart(rows, scale), Legend(keys),
                    CapNote("first", kMostRows, routing.layers.size(), "layers")));
}

}  // namespace

Section PathwaySection(const SweepView& view) {
  std::vector<Routing> routings;
  for (const v1::CellSummary* cell : view.featured()) {
    Routing routing = RoutingOf(cell);
    const auto has_choice = [](const auto& layer) { return layer.second.size() > 1; };
    if (std::ranges::any_of(routing.layers, has_choice)) routings.push_back(std::move(routing));
  }
  std::map<std::string, int> shades;
  return {.id = "pathways",
          .title = "Pathway weights",
          .lead =
              "The weight that each layer's router gives each pathway, as a mean over the "
              "validation data and the seeds.",
          .body = PanelsOf(routings, "cells", [&](const Routing& routing) {
            return RoutingPanel(view, routing, shades);
          })};
}

}  // namespace fairsweep
