#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <string_view>

#include "absl/strings/str_format.h"
#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

using Point = LineChart::Point;
using Series = LineChart::Series;

// A shape for each color, for readers and printers that cannot tell colors apart.
constexpr std::array<std::string_view, kColorCount> kShapes = {
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5L5 0 0 5-5 0z",
    "M0-5L4.6 3.5H-4.6z",
    "M0 5L4.6-3.5H-4.6z",
    "M5 0L-3.5 4.6V-4.6z",
    "M-5 0L3.5 4.6V-4.6z",
    "M-1.6-5h3.2v3.4H5v3.2H1.6V5h-3.2V1.6H-5v-3.2h3.4z"};

// A series keeps the color that it has elsewhere on the page, unless two here would share one.
void MakeColorsDistinct(std::vector<Series>& all) {
  std::set<int> colors;
  for (const Series& series : all) colors.insert(series.color);
  if (colors.size() == all.size()) return;
  for (int next = 0; Series& series : all) series.color = next++ % kColorCount;
}

double Height(const LineChart& chart, double value) { return 100 - chart.y.Place(value); }

Markup DrawAxes(const LineChart& chart) {
  Markup axes;
  for (const Scale::Tick& tick : chart.y.ticks()) {
    const double y = 100 - tick.place;
    axes += Html(R"(<line class="grid" x2="100%" y1="{}%" y2="{}%"/>)"
                 R"(<text class="end" x="-7" y="{}%" dy="4">{}</text>)",
                 y, y, y, tick.label);
  }
  for (const Scale::Tick& tick : chart.x.ticks()) {
    axes += Html(R"(<line class="grid" x1="{}%" x2="{}%" y2="100%"/>)"
                 R"(<text x="{}%" y="100%" dy="17">{}</text>)",
                 tick.place, tick.place, tick.place, tick.label);
  }
  axes += Html(R"(<line class="zero" x2="100%" y1="100%" y2="100%"/>)");
  return axes;
}

template <typename Points>
Markup Vertices(const LineChart& chart, const Points& points, double Point::* level) {
  Markup vertices;
  for (const Point& point : points) {
    vertices += Html("{},{} ", chart.x.Place(point.x), Height(chart, point.*level));
  }
  return vertices;
}

Markup Band(const LineChart& chart, const Series& series) {
  return Html(R"(<polygon class="band c{}" points="{}{}"/>)", series.color,
              Vertices(chart, series.points, &Point::high),
              Vertices(chart, series.points | std::views::reverse, &Point::low));
}

Markup DrawLine(const LineChart& chart, int color, const std::vector<Point>& points) {
  return Html(R"(<polyline class="line c{}" points="{}"/>)", color,
              Vertices(chart, points, &Point::mean));
}

Markup Markers(const LineChart& chart, const Series& series) {
  const auto height = [&](double value) { return std::clamp(Height(chart, value), 0.0, 100.0); };
  Markup marks;
  for (const Point& point : series.points) {
    const double x = chart.x.Place(point.x);
    marks +=
        Html(R"(<line class="whisker" x1="{}%" x2="{}%" y1="{}%" y2="{}%"/>)"
             R"(<svg x="{}%" y="{}%"><path class="{}{}" d="{}"><title>{}: {}</title></path></svg>)",
             x, x, height(point.low), height(point.high), x, height(point.mean),
             chart.y.Covers(point.mean) ? "marker" : "marker hollow",
             point.is_faint ? " faint" : "", kShapes.at(series.color),
             point.label.empty() ? series.label : point.label, FormatMetric(point.mean));
  }
  return Html(R"(<g class="c{}">{}</g>)", series.color, marks);
}

// It has what the page's script shows on hovering. A run in progress ends in a dot.
Markup RunLine(const LineChart& chart, const Series& series) {
  const auto last = std::span(series.points).last(std::min<size_t>(1, series.points.size()));
  const Markup end = Vertices(chart, last, &Point::mean);
  const bool has_dot = series.is_growing || series.points.size() == 1;
  return Html(
      R"(<g class="c{}" data-key="{}"><polyline class="line run{}" points="{}" data-name="{}" data-link="{}" data-readings="{}"/>{}</g>)",
      series.color, series.link, series.is_faint ? " faint" : "",
      Vertices(chart, series.points, &Point::mean), series.name, series.link, series.readings,
      has_dot ? Html(R"(<polyline class="line dot" points="{}{}"/>)", end, end) : Markup());
}

// Above the plot, and side by side where several series diverged at one place.
Markup Crosses(const LineChart& chart) {
  constexpr int kPitch = 9;
  std::map<double, std::vector<const Series*>> places;
  for (const Series& series : chart.series) {
    for (const double x : series.diverged) places[x].push_back(&series);
  }
  Markup crosses;
  for (const auto& [x, all] : places) {
    for (auto left = 1 - kPitch * std::ssize(all) / 2; const Series* series : all) {
      crosses += Html(R"(<svg x="{}%"><path class="cross c{}" d="m{} -10l7 7m0-7l-7 7">)"
                      R"(<title>{}: diverged</title></path></svg>)",
                      chart.x.Place(x), series->color, left, series->label);
      left += kPitch;
    }
  }
  return crosses;
}

Markup Key(const LineChart& chart, const Series& series) {
  const bool is_run = chart.style == LineChart::Style::kRuns;
  const Markup sample = chart.style == LineChart::Style::kCurves || is_run
                            ? Html(R"(<line class="line c{}{}" x2="22" y1="6" y2="6"/>)",
                                   series.color, is_run ? " run" : "")
                            : Html(R"(<svg x="15" y="6"><path class="marker" d="{}"/></svg>)",
                                   kShapes.at(series.color));
  return LegendEntry(series.color, sample, series.label);
}

}  // namespace

Markup Draw(LineChart chart) {
  using enum LineChart::Style;
  if (chart.style != kRuns) MakeColorsDistinct(chart.series);
  Markup bands;
  Markup lines;
  Markup markers = Crosses(chart);
  Markup keys;
  for (std::set<std::string_view> labels; const Series& series : chart.series) {
    if (chart.style == kRuns) {
      lines += RunLine(chart, series);
      if (!series.label.empty() && labels.insert(series.label).second) keys += Key(chart, series);
      continue;
    }
    if (chart.style == kCurves) bands += Band(chart, series);
    if (chart.style != kScatter) lines += DrawLine(chart, series.color, series.points);
    if (!series.fitted.empty()) lines += DrawLine(chart, series.color, series.fitted);
    if (chart.style != kCurves) markers += Markers(chart, series);
    keys += Key(chart, series);
  }
  const Markup steps = chart.style == kRuns ? Html(R"( tabindex="0" data-steps="{} {}")",
                                                   absl::StrFormat("%.0f", chart.x.ends().low),
                                                   absl::StrFormat("%.0f", chart.x.ends().high))
                                            : Markup();
  if (chart.level) {
    const double y = Height(chart, chart.level->value);
    bands += Html(R"(<line class="level" x2="100" y1="{}" y2="{}"/>)", y, y);
    keys +=
        LegendEntry(0, Html(R"(<line class="level" x2="22" y1="6" y2="6"/>)"), chart.level->label);
  }
  // Paths cannot be placed in percent, so they lie in a box of 100 by 100 that is stretched to fit.
  return Html(
      R"(<p class="y-title">{}{}</p><div class="plot" role="img" aria-label="{} against {}"{}>)"
      R"(<svg>{}<svg class="stretched" viewBox="0 0 100 100" preserveAspectRatio="none">)"
      R"({}{}</svg>{}</svg></div><p class="x-title">{}{}</p>{})",
      Name(chart.y_title), chart.y.is_logarithmic() ? " (log scale)" : "", chart.y_title,
      chart.x_title, steps, DrawAxes(chart), bands, lines, markers, Name(chart.x_title),
      chart.x.is_logarithmic() ? " (log scale)" : "", Legend(keys));
}

}  // namespace fairsweep
