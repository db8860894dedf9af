// The judged metric against learning rate, budget, size, and any other axis of numbers.

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/documents/sections.h"
#include "common/base/numbers.h"
#include "common/planning/tuning.h"

namespace fairsweep {
namespace {

constexpr size_t kMostAxes = 8;
constexpr size_t kMostPoints = 100;
// Sizes closer than this count as matched.
constexpr double kSizeTolerance = 1.02;

struct Trend {
  // What x stands in for. Empty for the sizes of architectures that have one each.
  std::string axis;
  std::string id;
  std::string name;
  // The title of x, if not the axis.
  std::string unit;
  // Unset where the axis does not apply, or is no number.
  std::function<std::optional<double>(const v1::CellSummary&)> x;
};

// A series before it is drawn: its best cell at each x.
struct Track {
  std::string label;
  const v1::CellSummary* best;
  std::map<double, const v1::CellSummary*> cells;
};

struct Sheet {
  std::string title;
  std::vector<Track> tracks;  // Best first.
};

std::optional<double> NumberOn(const v1::CellSummary& cell, const std::string& axis) {
  const absl::StatusOr<double> number = ParseReal(TextOn(cell, axis));
  return number.ok() ? std::optional(*number) : std::nullopt;
}

std::optional<double> SizeOf(const v1::CellSummary& cell) {
  return cell.parameters() > 0 ? static_cast<double>(cell.parameters())
                               : NumberOn(cell, "parameters");
}

Track Follow(const SweepView& view, const Trend& trend, const CellGroup& series) {
  Track track{.label = series.label, .best = view.Best(series.cells)};
  for (const v1::CellSummary* cell : series.cells) {
    const v1::CellSummary*& best = track.cells[*trend.x(*cell)];
    if (best == nullptr || view.IsBetter(cell, best)) best = cell;
  }
  return track;
}

// Too many architectures for a legend are told apart by family.
std::vector<CellGroup> ByFamily(const CellList& cells) {
  std::map<std::string, CellList> families;
  for (const v1::CellSummary* cell : cells) families[cell->family()].push_back(cell);
  std::vector<CellGroup> groups;
  groups.reserve(families.size());
  for (auto& [family, members] : families) groups.push_back({family, std::move(members)});
  return groups;
}

// The panels in which x varies.
std::vector<Sheet> Arrange(const SweepView& view, const Trend& trend) {
  CellList cells = view.cells();
  std::erase_if(cells, [&](const v1::CellSummary* cell) { return !trend.x(*cell); });
  const std::string series_axis =
      trend.axis == view.series_axis() ? "architecture" : view.series_axis();
  std::vector<Sheet> sheets;
  for (const CellGroup& setting : GroupBy(cells, Without(view.setting_axes(), {{trend.axis}}))) {
    std::vector<CellGroup> all = GroupBy(setting.cells, {series_axis});
    if (trend.axis.empty() && all.size() > kColorCount) all = ByFamily(setting.cells);
    Sheet sheet{.title = setting.label};
    Extent xs;
    bool has_line = false;
    for (const CellGroup& series : all) {
      const Track& track = sheet.tracks.emplace_back(Follow(view, trend, series));
      xs.Include(track.cells.begin()->first);
      xs.Include(track.cells.rbegin()->first);
      has_line |= track.cells.size() > 1;
    }
    std::ranges::stable_sort(sheet.tracks, std::bind_front(&SweepView::IsBetter, &view),
                             &Track::best);
    const bool varies = trend.axis.empty() ? xs.high > kSizeTolerance * xs.low : has_line;
    if (varies && sheet.tracks.front().best->has_mean()) sheets.push_back(std::move(sheet));
  }
  return sheets;
}

// Past kMostPoints, the best cell of each stretch of x.
std::vector<std::pair<double, const v1::CellSummary*>> Thin(const SweepView& view,
                                                            const Track& track) {
  const size_t stretch = (track.cells.size() + kMostPoints - 1) / kMostPoints;
  std::vector<std::pair<double, const v1::CellSummary*>> kept;
  for (size_t i = 0; const auto& point : track.cells) {
    if (i++ % stretch == 0) kept.emplace_back(point);
    if (view.IsBetter(point.second, kept.back().second)) kept.back() = point;
  }
  return kept;
}

Markup TrendPanel(const SweepView& view, const Trend& trend, const Sheet& sheet) {
  std::vector<LineChart::Series> all;
  std::vector<double> xs;
  CellList drawn;
  Markup notes = CapNote("best", kColorCount, sheet.tracks.size(), "series");
  bool is_thinned = false;
  for (const Track& track : First(kColorCount, sheet.tracks)) {
    LineChart::Series& series = all.emplace_back(
        LineChart::Series{.label = track.label, .color = view.ColorOf(*track.best)});
    is_thinned |= track.cells.size() > kMostPoints;
    for (const auto& [x, cell] : Thin(view, track)) {
      xs.push_back(x);
      drawn.push_back(cell);
      if (cell->run_counts().diverged() > 0) series.diverged.push_back(x);
      const Extent seeds = SeedExtent({cell});
      if (cell->has_mean()) series.points.push_back({x, cell->mean(), seeds.low, seeds.high});
    }
  }
  if (is_thinned) {
    notes +=
        Html(R"(<p class="note">Thinned to {} points a series, each the best of its stretch.</p>)",
             kMostPoints);
  }
  const Markup chart =
      Draw({.style = trend.axis.empty() ? LineChart::Style::kScatter : LineChart::Style::kTrends,
            .x_title = trend.unit.empty() ? trend.axis : trend.unit,
            .y_title = view.metric(),
            .x = Scale::Through(std::move(xs)),
            .y = Scale::Upward(SeedExtent(view.InScale(std::move(drawn)))),
            .series = std::move(all)});
  return Panel(sheet.title, Html("{}{}", chart, notes));
}

// Unset for a budget in tokens, which cannot share a scale with one in epochs.
std::optional<double> EpochsOf(const v1::CellSummary& cell) {
  const std::string_view budget = TextOn(cell, "budget");
  const size_t unit = budget.find(" epoch");
  double epochs = 0;
  const bool is_read =
      unit != std::string_view::npos && absl::SimpleAtod(budget.substr(0, unit), &epochs);
  return is_read ? std::optional(epochs) : std::nullopt;
}

Trend AlongAxis(const std::string& axis, size_t position) {
  Trend trend{.axis = axis,
              .id = absl::StrCat("axis-", position),
              .name = axis,
              .x = [axis](const v1::CellSummary& cell) { return NumberOn(cell, axis); }};
  if (axis == "lr" || axis == "stage2_lr" || axis == "learning_rate" || axis == "budget") {
    trend.id = axis;
  }
  if (axis == "lr" || axis == "learning_rate") trend.name = "learning rate";
  if (axis == "stage2_lr") trend.name = "second-stage learning rate";
  return trend;
}

Section TrendSection(const SweepView& view, const Trend& trend) {
  const AxisList others = Without(view.axes(), {{trend.axis}});
  const bool is_tuned = std::ranges::any_of(others, IsRateName);
  const bool has_diverged = view.report().sweep().run_counts().diverged() > 0;
  return {
      .id = trend.id,
      .title = absl::StrCat(view.metric(), " against ", trend.name),
      .short_title = "Against " + trend.name,
      .lead = absl::StrCat("The mean ", view.metric(), is_tuned ? " at the best learning rate" : "",
                           ", with whiskers from the lowest seed to the highest.",
                           has_diverged ? " A cross marks where seeds diverged." : ""),
      .body = PanelsOf(Arrange(view, trend), "settings",
                       [&](const Sheet& sheet) { return TrendPanel(view, trend, sheet); })};
}

}  // namespace

std::vector<Section> TrendSections(const SweepView& view) {
  AxisList axes = Without(view.axes(), {{"architecture", "parameters"}});
  std::erase_if(axes, [&](const std::string& axis) {
    return std::ranges::none_of(
        view.cells(), [&](const auto* cell) { return NumberOn(*cell, axis).has_value(); });
  });
  std::ranges::stable_partition(axes, IsRateName);
  std::vector<Section> sections;
  for (const std::string& axis : First(kMostAxes, axes)) {
    sections.push_back(TrendSection(view, AlongAxis(axis, sections.size() + 1)));
  }
  if (!sections.empty()) {
    sections.back().body += CapNote("first", kMostAxes, axes.size(), "axes of numbers");
  }
  sections.push_back(TrendSection(
      view, {.axis = "budget", .id = "epochs", .name = "epochs", .unit = "epochs", .x = EpochsOf}));
  const bool has_tiers = std::ranges::count(view.axes(), "parameters") > 0;
  sections.push_back(TrendSection(view, {.axis = has_tiers ? "parameters" : "",
                                         .id = "size",
                                         .name = "size",
                                         .unit = "parameters",
                                         .x = SizeOf}));
  return sections;
}

}  // namespace fairsweep
