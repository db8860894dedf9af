#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/documents/markup.h"
#include "client/documents/scale.h"

namespace fairsweep {

// One quantity against another, for up to kColorCount series.
struct LineChart {
  struct Point {
    double x = 0;
    double mean = 0;
    // The seeds' spread: the lowest and the highest, unless the section says otherwise.
    double low = 0;
    double high = 0;
  };
  struct Series {
    std::string label;
    int color = 0;
    // By rising x.
    std::vector<Point> points;
    // Where seeds diverged.
    std::vector<double> diverged;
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

}  // namespace fairsweep
