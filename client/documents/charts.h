#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/documents/markup.h"
#include "client/documents/scale.h"
#include "fairsweep/v1/report.pb.h"

namespace fairsweep {

// One quantity against another, for up to kColorCount series.
struct LineChart {
  struct Point {
    double x = 0;
    double mean = 0;
    // The seeds' spread: the lowest and the highest, unless the section says otherwise.
    double low = 0;
    double high = 0;
    // For hovering, in place of the series' label.
    std::string label;
    bool is_faint = false;
  };
  struct Series {
    std::string label;
    int color = 0;
    // By rising x.
    std::vector<Point> points;
    // Where seeds diverged.
    std::vector<double> diverged;
    // For Style::kScatter: a line that was fitted to the points.
    std::vector<Point> fitted;
    // For Style::kRuns: the run's name and page, and its points as "step value step value".
    std::string name;
    std::string link;
    std::string readings;
    bool is_faint = false;
    bool is_growing = false;
  };
  // A value to read the series against. `y` must cover it.
  struct Level {
    std::string label;
    double value = 0;
  };
  enum class Style : uint8_t {
    kCurves,   // Lines in bands.
    kTrends,   // Lines through markers with whiskers.
    kScatter,  // The markers alone.
    kRuns,     // Any number of lines, for a live page. Those of one label share their color.
  };

  Style style;
  std::string x_title;
  std::string y_title;
  Scale x;
  Scale y;
  std::vector<Series> series;
  std::optional<Level> level;
};

// The chart with its legend. It takes any width, and its text keeps its size.
Markup Draw(LineChart chart);

// Charts with a row for each thing, and one scale across. Marks are placed in percent and labels
// are HTML, so a chart takes any width while its text keeps its size and wraps.

struct ChartRow {
  std::string label;
  // In small print below the label.
  std::string remark;
  int color = 0;
  // Behind the marks, and of the row's full height.
  Markup backdrop;
  Markup marks;
  // At the row's end.
  std::string figure;
};

Markup RowChart(std::span<const ChartRow> rows, const Scale& scale);

// One row's marks over the scale's grid, and the labels that go below the last row.
Markup Strip(const Scale& scale, const Markup& backdrop, const Markup& marks,
             std::string_view description);
Markup Ruler(const Scale& scale);

// The marks. What is off the scale is cut, or shown by an arrow at the edge.

// For the backdrop.
Markup BackdropMark(const Scale& scale, double low, double high);
Markup ZeroMark(const Scale& scale);

Markup IntervalMark(const Scale& scale, double low, double high);
Markup MeanMark(const Scale& scale, double value);
Markup BarMark(const Scale& scale, double from, double to);

inline constexpr int kMostDots = 100;

// A dot for each seed. Past kMostDots, for evenly spaced ranks from the lowest to the highest.
Markup SeedMarks(const Scale& scale,
                 const google::protobuf::RepeatedPtrField<v1::SeedValue>& seeds);

}  // namespace fairsweep
