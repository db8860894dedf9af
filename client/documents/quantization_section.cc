// What ternary weights cost, beside how much of each model is ternary.

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/documents/sections.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

constexpr size_t kMostPairs = 48;

// A ternary cell and the same model in full precision, each at its best rates.
struct Pair {
  std::string label;
  const v1::CellSummary* ternary;
  const v1::CellSummary* full;
};

CellList InPrecision(CellList cells, std::string_view precision) {
  std::erase_if(cells, [&](const v1::CellSummary* cell) {
    return !absl::EqualsIgnoreCase(TextOn(*cell, "precision"), precision);
  });
  return cells;
}

std::vector<Pair> Pairs(const SweepView& view) {
  const AxisList named = Without(WithoutRates(view.axes()), {{"precision"}});
  std::vector<Pair> pairs;
  for (const CellGroup& model : GroupBy(view.cells(), Without(named, {{"schedule"}}))) {
    CellList references = InPrecision(model.cells, "fp32");
    if (references.empty()) references = InPrecision(model.cells, "bf16");
    if (references.empty()) continue;
    const v1::CellSummary* full = view.Best(references);
    if (full->mean() == 0) continue;  // Also if it has none.
    for (const CellGroup& schedule : GroupBy(InPrecision(model.cells, "ternary"), named)) {
      // One that was fitted into the same bytes is another model, and a larger one.
      const v1::CellSummary* ternary = view.Best(schedule.cells);
      if (full->packed_bytes() > 0 && ternary->packed_bytes() > full->packed_bytes() / 100 * 96 &&
          (full->parameters() == 0 || ternary->parameters() != full->parameters())) {
        continue;
      }
      pairs.push_back({schedule.label.empty() ? "ternary" : schedule.label, ternary, full});
    }
  }
  return pairs;
}

// In percent of the full-precision mean, and positive where `value` is worse.
double Penalty(const SweepView& view, const Pair& pair, double value) {
  const double sign = view.report().judging().goal() == v1::GOAL_MAXIMIZE ? -1 : 1;
  return sign * 100 * (value - pair.full->mean()) / std::abs(pair.full->mean());
}

Markup PenaltyChart(const SweepView& view, std::span<const Pair> pairs) {
  CellList cells;
  for (const Pair& pair : pairs) cells.insert(cells.end(), {pair.ternary, pair.full});
  const CellList in_scale = view.InScale(std::move(cells));
  Extent extent{0, 0};
  for (const Pair& pair : pairs) {
    // Another budget's losses may be far from the rest, and their penalty still like the others.
    const bool blew_up = std::ranges::count(in_scale, pair.ternary) == 0 &&
                         Penalty(view, pair, pair.ternary->mean()) > 100;
    const Extent seeds = blew_up ? SeedExtent({pair.full}) : SeedExtent({pair.ternary, pair.full});
    extent.Include(Penalty(view, pair, seeds.low));
    extent.Include(Penalty(view, pair, seeds.high));
  }
  const Scale scale = Scale::Around(extent, "%");
  std::vector<ChartRow> rows;
  for (const Pair& pair : pairs) {
    const Extent full = SeedExtent({pair.full});
    ChartRow& row =
        rows.emplace_back(ChartRow{.label = pair.label,
                                   .remark = DescribeLostSeeds(*pair.ternary),
                                   .color = view.ColorOf(*pair.ternary),
                                   .backdrop = BackdropMark(scale, Penalty(view, pair, full.low),
                                                            Penalty(view, pair, full.high))});
    row.backdrop += ZeroMark(scale);
    if (!pair.ternary->has_mean()) continue;
    const double penalty = Penalty(view, pair, pair.ternary->mean());
    auto seeds = pair.ternary->values();
    for (v1::SeedValue& seed : seeds) seed.set_value(Penalty(view, pair, seed.value()));

    row.marks += MeanMark(scale, penalty);
    row.marks += SeedMarks(scale, seeds);
    row.figure =
        std::abs(penalty) < 1e6 ? absl::StrFormat("%+.1f%%", penalty) : FormatSigned(penalty) + "%";
  }
  return RowChart(rows, scale);
}

Markup CoverageChart(const SweepView& view, std::span<const Pair> pairs) {
  const Scale scale = Scale::Exactly({0, 100}, "%");
  std::vector<ChartRow> rows;
  bool is_known = false;
  for (const Pair& pair : pairs) {
    ChartRow& row = rows.emplace_back(ChartRow{.label = pair.label,
                                               .remark = DescribeLostSeeds(*pair.ternary),
                                               .color = view.ColorOf(*pair.ternary)});
    if (pair.ternary->parameters() == 0 || pair.ternary->full_precision_parameters() == 0) continue;
    const double coverage =
        100 * (1 - static_cast<double>(pair.ternary->full_precision_parameters()) /
                       static_cast<double>(pair.ternary->parameters()));
    row.marks = BarMark(scale, 0, coverage);
    row.figure = absl::StrFormat("%.1f%%", coverage);
    is_known = true;
  }
  return is_known ? RowChart(rows, scale) : Markup();
}

}  // namespace

Section QuantizationSection(const SweepView& view) {
  const std::vector<Pair> pairs = Pairs(view);
  if (pairs.empty()) return {};
  const auto shown = First(kMostPairs, pairs);
  const Markup coverage = Panel("Coverage", CoverageChart(view, shown));
  return {.id = "quantization",
          .title = "Quantization",
          .lead = absl::StrCat(
              "The penalty is how much worse ", view.metric(),
              " is with ternary weights, as a share of the same model's in full precision. Dots "
              "are ternary seeds, the line their mean, and the grey band spans the full-precision "
              "seeds.",
              coverage.empty() ? ""
                               : " Coverage is the share of parameters that are ternary: a model "
                                 "that quantizes less has less to lose."),
          .body = Html("{}{}",
                       Panels(Html("{}{}", Panel("Penalty", PenaltyChart(view, shown)), coverage)),
                       CapNote("first", kMostPairs, pairs.size(), "ternary cells"))};
}

}  // namespace fairsweep
