#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/documents/scale.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

using CellList = std::vector<const v1::CellSummary*>;
using AxisList = std::vector<std::string>;

// Cells that agree on some axes.
struct CellGroup {
  // Their values there: "16M ternary".
  std::string label;
  CellList cells;
};

// Groups and their members are in the order of `cells`.
std::vector<CellGroup> GroupBy(const CellList& cells, const AxisList& axes);

AxisList Without(AxisList axes, std::span<const std::string> unwanted);
AxisList WithoutRates(AxisList axes);

// Whether the cell was imported as a mean and a deviation, without its seeds.
inline bool IsSummary(const v1::CellSummary* cell) {
  return cell->n() > 0 && cell->values().empty();
}

// Empty if the axis does not apply to the cell.
std::string_view TextOn(const v1::CellSummary& cell, std::string_view axis);

// A report's cells, arranged for charts. Any axes will do: one of them tells series apart by color,
// learning rates are tuned, and the rest make up settings, which get a panel each.
class SweepView {
 public:
  // `report` must outlive the view.
  explicit SweepView(const v1::GetReportResponse& report);

  const v1::GetReportResponse& report() const { return report_; }
  const std::string& metric() const { return report_.judging().metric(); }
  const CellList& cells() const { return cells_; }

  // The axes that vary. The first is usually also the one that has colors.
  const AxisList& axes() const { return axes_; }
  const std::string& series_axis() const { return series_axis_; }
  const AxisList& setting_axes() const { return setting_axes_; }
  bool has_rates() const { return has_rates_; }

  // Each series in each setting at its best rates, and any other cell that a verdict shows.
  const CellList& featured() const { return featured_; }

  // The featured cells, best first in each setting. All are in one group if no two would share one.
  const std::vector<CellGroup>& settings() const { return settings_; }

  // What tells a cell from the others in its group of `settings`, and from all others.
  std::string LabelInCondition(const v1::CellSummary& cell) const;
  std::string Label(const v1::CellSummary& cell) const;

  // The same all over the page. 0 for all, if there are more series than colors.
  int ColorOf(const v1::CellSummary& cell) const;

  // A cell with no mean is worse than any other.
  bool IsBetter(const v1::CellSummary* a, const v1::CellSummary* b) const;
  const v1::CellSummary* Best(const CellList& cells) const;

  // Those of `cells` that a scale should cover: all that have a mean, but for any that are so far
  // behind that they would flatten the rest.
  CellList InScale(CellList cells) const;

 private:
  void ClassifyAxes();
  void ChooseFeatured();
  std::string Describe(const v1::CellSummary& cell, const AxisList& axes) const;

  const v1::GetReportResponse& report_;
  CellList cells_;
  AxisList axes_;
  std::string series_axis_ = "architecture";
  AxisList setting_axes_;
  bool has_rates_ = false;
  std::map<std::string, int, std::less<>> colors_;
  CellList featured_;
  std::vector<CellGroup> settings_;
  AxisList label_axes_;
};

// From the lowest seed to the highest.
Extent SeedExtent(const CellList& cells);

}  // namespace fairsweep
