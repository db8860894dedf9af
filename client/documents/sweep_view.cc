#include "client/documents/sweep_view.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "client/documents/markup.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"
#include "common/planning/tuning.h"

namespace fairsweep {

std::vector<CellGroup> GroupBy(const CellList& cells, const AxisList& axes) {
  std::vector<CellGroup> groups;
  absl::flat_hash_map<std::vector<std::string>, size_t> positions;
  for (const v1::CellSummary* cell : cells) {
    const auto [entry, is_new] =
        positions.try_emplace(ValuesOn(cell->axes(), axes, ""), groups.size());
    if (is_new) groups.push_back({.label = DescribeAxes(cell->axes(), axes)});
    groups[entry->second].cells.push_back(cell);
  }
  return groups;
}

AxisList Without(AxisList axes, std::span<const std::string> unwanted) {
  for (const std::string& axis : unwanted) std::erase(axes, axis);
  return axes;
}

AxisList WithoutRates(AxisList axes) {
  std::erase_if(axes, IsRateName);
  return axes;
}

std::string_view TextOn(const v1::CellSummary& cell, std::string_view axis) {
  const auto found = cell.axes().find(axis);
  return found == cell.axes().end() ? std::string_view() : found->second;
}

Extent SeedExtent(const CellList& cells) {
  Extent extent;
  for (const v1::CellSummary* cell : cells) {
    if (cell->has_mean()) extent.Include(cell->mean());
    for (const v1::SeedValue& seed : cell->values()) extent.Include(seed.value());
  }
  return extent;
}

SweepView::SweepView(const v1::GetReportResponse& report)
    : report_(report), cells_(report.cells().pointer_begin(), report.cells().pointer_end()) {
  ClassifyAxes();
  if (const auto series = GroupBy(cells_, {series_axis_}); series.size() <= kColorCount) {
    for (int color = 0; const CellGroup& one : series) {
      colors_.emplace(TextOn(*one.cells.front(), series_axis_), color++);
    }
  }
  ChooseFeatured();

  settings_ = GroupBy(featured_, setting_axes_);
  label_axes_ = Without(axes_, setting_axes_);
  if (settings_.size() > 1 && settings_.size() == featured_.size()) {
    settings_ = {{.cells = featured_}};
    label_axes_ = axes_;
  }
  for (CellGroup& setting : settings_) {
    std::ranges::stable_sort(setting.cells, std::bind_front(&SweepView::IsBetter, this));
  }
}

void SweepView::ClassifyAxes() {
  for (std::string& axis : ReportAxes(report_)) {
    const auto differs = [&](const v1::CellSummary* cell) {
      return TextOn(*cell, axis) != TextOn(*cells_.front(), axis);
    };
    if (std::ranges::any_of(cells_, differs)) axes_.push_back(std::move(axis));
  }
  const AxisList untuned = WithoutRates(axes_);
  has_rates_ = untuned.size() < axes_.size();
  // Budgets and sizes belong along a chart's axis, not in its legend.
  const auto series = std::ranges::find_if(untuned, [&](const std::string& axis) {
    return axis != "budget" && axis != "parameters" && axis != "bytes" &&
           axis != report_.judging().across() && std::ranges::all_of(cells_, [&](const auto* cell) {
             return cell->axes().contains(axis);
           });
  });
  if (series != untuned.end()) series_axis_ = *series;
  setting_axes_ = Without(untuned, {{series_axis_}});
}

void SweepView::ChooseFeatured() {
  std::vector<bool> is_featured(cells_.size());
  const auto feature = [&](int index) {
    if (index >= 0 && index < std::ssize(cells_)) is_featured[index] = true;
  };
  for (const CellGroup& rates : GroupBy(cells_, WithoutRates(axes_))) {
    feature(Best(rates.cells)->index());
  }
  for (const v1::Verdict& verdict : report_.verdicts()) {
    if (!verdict.has_delta() || verdict.has_overall()) continue;
    feature(verdict.candidate_cell());
    feature(verdict.baseline_cell());
  }
  for (size_t i = 0; i < cells_.size(); ++i) {
    if (is_featured[i]) featured_.push_back(cells_[i]);
  }
}

std::string SweepView::LabelInCondition(const v1::CellSummary& cell) const {
  return Describe(cell, label_axes_);
}

std::string SweepView::Label(const v1::CellSummary& cell) const { return Describe(cell, axes_); }

std::string SweepView::Describe(const v1::CellSummary& cell, const AxisList& axes) const {
  const std::string label = DescribeAxes(cell.axes(), axes);
  return label.empty() ? std::string(TextOn(cell, series_axis_)) : label;
}

int SweepView::ColorOf(const v1::CellSummary& cell) const {
  const auto found = colors_.find(TextOn(cell, series_axis_));
  return found == colors_.end() ? 0 : found->second;
}

bool SweepView::IsBetter(const v1::CellSummary* a, const v1::CellSummary* b) const {
  if (!a->has_mean() || !b->has_mean()) return a->has_mean();
  return report_.judging().goal() == v1::GOAL_MAXIMIZE ? a->mean() > b->mean()
                                                       : a->mean() < b->mean();
}

const v1::CellSummary* SweepView::Best(const CellList& cells) const {
  return *std::ranges::min_element(cells, std::bind_front(&SweepView::IsBetter, this));
}

CellList SweepView::InScale(CellList cells) const {
  std::erase_if(cells, [](const v1::CellSummary* cell) { return !cell->has_mean(); });
  if (cells.size() < 3) return cells;
  std::ranges::sort(cells, std::bind_front(&SweepView::IsBetter, this));
  const double median = cells[(cells.size() - 1) / 2]->mean();
  const double reach = std::max(std::abs(median), 20 * std::abs(median - cells.front()->mean()));
  while (reach > 0 && std::abs(cells.back()->mean() - median) > reach) cells.pop_back();
  std::vector<Extent> extents;
  for (const v1::CellSummary* cell : cells) extents.push_back(SeedExtent({cell}));
  cells.resize(CountInScale(extents, std::max<size_t>(2, (cells.size() + 1) / 2)));
  return cells;
}

}  // namespace fairsweep
