// The metric against what a cell costs, and the power laws along size or budget.

#include <cmath>

#include "client/documents/charts.h"
#include "client/documents/sections.h"
#include "client/render/report_parts.h"
#include "common/planning/selector.h"

namespace fairsweep {
namespace {

constexpr size_t kMostCostMarks = 300;

template <typename Cost>
Markup CostPanel(const SweepView& view, const CellGroup& task, const std::string& unit, Cost cost,
                 bool (v1::CellSummary::*is_unbeaten)() const) {
  CellList cells = task.cells;
  std::erase_if(cells, [&](const v1::CellSummary* cell) {
    return !cell->has_mean() || (cell->*cost)() <= 0;
  });
  if (cells.size() < 2) return {};
  std::ranges::stable_partition(cells, is_unbeaten);
  cells.resize(std::min(cells.size(), kMostCostMarks));
  std::vector<CellGroup> groups = GroupBy(cells, {view.series_axis()});
  if (groups.size() > kColorCount) groups = {{"all", cells}};
  std::vector<LineChart::Series> all;
  Extent costs;
  for (const CellGroup& group : groups) {
    LineChart::Series& series = all.emplace_back(group.label, view.ColorOf(*group.cells[0]));
    for (const v1::CellSummary* cell : group.cells) {
      const Extent seeds = SeedExtent({cell});
      const auto x = static_cast<double>((cell->*cost)());
      series.points.push_back(
          {x, cell->mean(), seeds.low, seeds.high, view.Label(*cell), !(cell->*is_unbeaten)()});
      costs.Include({x / 1.1, x * 1.1});
    }
  }
  return Panel(task.label, Draw({.style = LineChart::Style::kScatter,
                                 .x_title = unit,
                                 .y_title = view.metric(),
                                 .x = Scale::OfPowers(costs),
                                 .y = Scale::Upward(SeedExtent(cells)),
                                 .series = std::move(all)}));
}

Markup ScalingPanel(const SweepView& view, const v1::Scaling& scaling) {
  std::vector<LineChart::Series> all;
  Extent xs;
  Extent values;
  for (const v1::PowerLaw& law : scaling.laws()) {
    LineChart::Series& series =
        all.emplace_back(law.name(), view.ColorOf(view.report().cells(law.cells(0))));
    for (int i = 0; i < law.xs_size(); ++i) {
      const double fitted = law.factor() * std::pow(law.xs(i), law.exponent());
      series.points.push_back({law.xs(i), law.values(i), law.values(i), law.values(i)});
      series.fitted.push_back({law.xs(i), fitted});
      xs.Include(law.xs(i));
      values.Include({fitted, law.values(i)});
    }
  }
  const Markup chart = Draw({.style = LineChart::Style::kScatter,
                             .x_title = scaling.axis(),
                             .y_title = scaling.metric(),
                             .x = Scale::OfPowers(xs),
                             .y = Scale::OfPowers(values),
                             .series = std::move(all)});
  return Panel("", Html(R"({}<p class="note">{}</p>)", chart, scaling.summary()));
}

}  // namespace

Section CostSection(const SweepView& view) {
  const Table table = CostTable(view.report());
  if (table.rows().empty()) return {};
  // A cell that nothing beats is shown even if another rate of it, which diverged, has a better
  // mean.
  CellList cells = view.featured();
  for (const v1::CellSummary* cell : view.cells()) {
    if ((cell->unbeaten_on_bytes() || cell->unbeaten_on_flops()) &&
        std::ranges::count(cells, cell) == 0) {
      cells.push_back(cell);
    }
  }
  const std::string& across = view.report().judging().across();
  const auto tasks =
      GroupBy(cells, across == kDatasetAxis ? AxisList{across} : AxisList{across, kDatasetAxis});
  const Markup panels = PanelsOf(tasks, "tasks", [&](const CellGroup& task) {
    return Html("{}{}",
                CostPanel(view, task, "packed bytes", &v1::CellSummary::packed_bytes,
                          &v1::CellSummary::unbeaten_on_bytes),
                CostPanel(view, task, "FLOPs of training", &v1::CellSummary::train_flops,
                          &v1::CellSummary::unbeaten_on_flops));
  });
  return {
      .id = "costs",
      .title = "Costs",
      .lead =
          "Each configuration at its best rate. It is unbeaten, and its mark solid, if no cell of "
          "that task has a better mean for no more. That goes by means alone, and is no verdict.",
      .body = Html(R"({}<h3>In figures</h3>{})", panels, HtmlTable(table))};
}

Section ScalingSection(const SweepView& view) {
  const std::vector<const v1::Scaling*> all(view.report().scalings().pointer_begin(),
                                            view.report().scalings().pointer_end());
  return {.id = "scaling",
          .title = "Scaling",
          .lead =
              "A power law through each side's best cells, with an interval from its seeds. It "
              "says nothing beyond the sizes that were run.",
          .body = PanelsOf(all, "settings", [&](const v1::Scaling* scaling) {
            return ScalingPanel(view, *scaling);
          })};
}

}  // namespace fairsweep
