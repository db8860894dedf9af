#pragma once

#include <span>
#include <string>

#include "client/ui/pages.h"

namespace fairsweep::ui {

// An attempt whose curves are to be drawn.
struct Trace {
  std::string run;
  int attempt = 0;
  // Neither, if it is not known.
  bool is_running = false;
  bool has_ended = false;
  bool is_pruned = false;
  // For the legend, and for hovering.
  std::string label;
  std::string name;
  std::string link;
  int color = 0;
};

// Zoom, log scale and smoothing, as fields of a form.
Markup CurveControls(const Place& place);

// A chart for each of the first `most` of `metrics` that have a curve, as the reader has set them.
// Single points count only where there is nothing else.
absl::StatusOr<Markup> CurveCharts(Source& source, const Place& place,
                                   std::span<const Trace> traces,
                                   std::span<const std::string> metrics, size_t most);

}  // namespace fairsweep::ui
