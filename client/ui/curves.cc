#include "client/ui/curves.h"

#include <cmath>

#include "client/documents/charts.h"
#include "client/render/words.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/planning/goals.h"
#include "common/rpc/protocol.h"

namespace fairsweep::ui {
namespace {

// Of a curve that is fetched whole, and of what a running one has gained since it was last drawn.
constexpr int kPointsAtOnce = 160;
constexpr int kPointsGained = 4;

struct KnownCurve {
  v1::Sample sample;
  bool is_final = false;
  Clock::time_point fetched;
};

// Windows to ask for, each with the curve that gets its points.
struct Batch {
  absl::Status Fetch(Session& session) const {
    for (size_t first = 0; first < windows.size(); first += kMaxWindows) {
      v1::SampleMetricsRequest request;
      request.set_max_points(is_gain ? kPointsGained : kPointsAtOnce);
      for (const Window& window :
           windows | std::views::drop(first) | std::views::take(kMaxWindows)) {
        *request.add_windows() = window.steps;
      }
      ASSIGN_OR_RETURN(const auto reply, session.Call(&Api::SampleMetrics, request));
      for (int i = 0; i < std::min(reply.samples_size(), request.windows_size()); ++i) {
        const Window& window = windows[first + i];
        v1::Sample& sample = window.curve->sample;
        // A gain starts with the last point that is known.
        const int kept = is_gain ? std::max(sample.steps_size() - 1, 0) : 0;
        sample.mutable_steps()->Truncate(kept);
        sample.mutable_values()->Truncate(kept);
        sample.MergeFrom(reply.samples(i));
        window.curve->is_final = window.is_final;
        window.curve->fetched = Clock::now();
      }
    }
    return absl::OkStatus();
  }

  struct Window {
    v1::MetricWindow steps;
    KnownCurve* curve;
    bool is_final;
  };
  bool is_gain;
  std::vector<Window> windows;
};

// By metric, then by trace.
absl::StatusOr<std::vector<std::vector<const v1::Sample*>>> FetchSamples(
    Source& source, const Place& place, std::span<const Trace> traces,
    std::span<const std::string> metrics) {
  std::vector<std::vector<const v1::Sample*>> samples;
  Batch whole{.is_gain = false};
  Batch gains{.is_gain = true};
  for (const std::string& metric : metrics) {
    samples.emplace_back();
    for (const Trace& trace : traces) {
      v1::MetricWindow window;
      window.set_run(trace.run);
      window.set_attempt(trace.attempt);
      window.set_metric(metric);
      window.set_from_step(place.Count("from").value_or(0));
      if (const auto to = place.Count("to")) window.set_to_step(*to);
      auto& curve = source.Kept<KnownCurve>(window.SerializeAsString());
      samples.back().push_back(&curve.sample);
      if (curve.is_final && trace.has_ended) continue;
      const int known = curve.sample.steps_size();
      const bool is_gain = trace.is_running && known > 0 && known < 2 * kPointsAtOnce &&
                           Clock::now() - curve.fetched < std::chrono::seconds(3);
      if (is_gain) window.set_from_step(curve.sample.steps(known - 1));
      (is_gain ? gains : whole).windows.push_back({std::move(window), &curve, trace.has_ended});
    }
  }
  RETURN_IF_ERROR(whole.Fetch(source.session()));
  RETURN_IF_ERROR(gains.Fetch(source.session()));
  return samples;
}

double SmoothingOf(const Place& place) {
  return std::clamp(ParseReal(place.Text("smoothing")).value_or(0), 0.0, 0.95);
}

// Smoothing is a moving average whose weights fall by that factor with each point further back.
LineChart::Series SeriesOf(const Trace& trace, const v1::Sample& sample, double smoothing,
                           bool is_logarithmic) {
  LineChart::Series series{.label = trace.label,
                           .color = trace.color,
                           .name = trace.name,
                           .link = trace.link,
                           .is_faint = trace.is_pruned,
                           .is_growing = trace.is_running};
  double sum = 0;
  double weight = 0;
  for (int i = 0; i < std::min(sample.steps_size(), sample.values_size()); ++i) {
    const auto step = static_cast<double>(sample.steps(i));
    const double value = sample.values(i);
    const bool has_diverged = !(std::abs(value) < 1e100);
    if (has_diverged && series.diverged.empty()) series.diverged.push_back(step);
    if (has_diverged || (is_logarithmic && value < 1e-100)) continue;
    sum = smoothing * sum + value;
    weight = smoothing * weight + 1;
    series.points.push_back({.x = step, .mean = sum / weight});
    absl::StrAppend(&series.readings, sample.steps(i), " ", FormatMetric(value), " ");
  }
  return series;
}

// The steps before `steep_end` would flatten the rest, and so would a run that has blown up. Such
// runs are named in `left_out`. No run is left out for being good.
Extent HeightsOf(const std::vector<LineChart::Series>& all, double steep_end, v1::Goal goal,
                 std::vector<std::string>& left_out) {
  std::vector<std::pair<Extent, const LineChart::Series*>> runs;
  for (const LineChart::Series& series : all) {
    Extent extent;
    for (const LineChart::Point& point : series.points) {
      if (point.x >= steep_end || series.points.back().x < steep_end) extent.Include(point.mean);
    }
    if (!extent.empty()) runs.emplace_back(extent, &series);
  }
  std::ranges::stable_sort(runs, {}, [&](const auto& run) {
    return goal == v1::GOAL_MAXIMIZE ? -run.first.low : run.first.high;
  });
  std::vector<Extent> extents;
  std::ranges::copy(std::views::keys(runs), std::back_inserter(extents));
  const size_t kept = goal == v1::GOAL_UNSPECIFIED
                          ? runs.size()
                          : CountInScale(extents, std::max<size_t>(2, (runs.size() + 1) / 2));
  Extent heights;
  for (const Extent& extent : First(kept, extents)) heights.Include(extent);
  for (const auto& run : runs | std::views::drop(kept)) left_out.push_back(run.second->name);
  return heights;
}

Markup CurveChart(const Place& place, const std::string& metric, std::span<const Trace> traces,
                  std::span<const v1::Sample* const> samples) {
  const bool is_logarithmic = !place.Text("log").empty();
  const auto from = static_cast<double>(place.Count("from").value_or(0));
  Extent steps{from, from + 1};
  if (const auto to = place.Count("to")) steps.Include(static_cast<double>(*to));
  std::vector<std::string> left_out;
  std::vector<LineChart::Series> all;
  for (size_t i = 0; i < traces.size(); ++i) {
    if (samples[i]->steps().empty()) continue;
    all.push_back(SeriesOf(traces[i], *samples[i], SmoothingOf(place), is_logarithmic));
    steps.Include(static_cast<double>(*samples[i]->steps().rbegin()));
    if (is_logarithmic &&
        std::ranges::any_of(samples[i]->values(), [](double value) { return value <= 0; })) {
      left_out.push_back(traces[i].name);
    }
  }
  const bool is_long = std::ranges::any_of(
      samples, [](const v1::Sample* sample) { return sample->steps_size() > 40; });
  const Extent heights = HeightsOf(all, is_long && !place.Count("to") ? 0.02 * steps.high : 0,
                                   NaturalGoal(metric), left_out);
  const Markup chart = Draw(
      {.style = LineChart::Style::kRuns,
       .x_title = "step",
       .y_title = metric,
       .x = Scale::Exactly(steps),
       .y = is_logarithmic && !heights.empty() ? Scale::OfPowers(heights) : Scale::Upward(heights),
       .series = std::move(all)});
  return Panel("", left_out.empty() ? chart
                                    : Html(R"({}<p class="note">Partly off the scale: {}.</p>)",
                                           chart, FirstFew(left_out, 3, "; ")));
}

}  // namespace

Markup CurveControls(const Place& place) {
  const bool is_zoomed = place.Count("from") || place.Count("to");
  return Html(
      R"(<label>smoothing<input type="range" name="smoothing" max="0.95" step="0.05" value="{}"></label>)"
      R"(<label><input type="checkbox" name="log" value="1"{}>log scale</label>)"
      R"(<label>steps<input name="from" inputmode="numeric" placeholder="first" aria-label="first step" value="{}">)"
      R"(<input name="to" inputmode="numeric" placeholder="last" aria-label="last step" value="{}"></label>)"
      R"(<button type="button" id="unzoom" aria-disabled="{}">Zoom out</button>)",
      SmoothingOf(place), place.Text("log").empty() ? Markup() : Html(" checked"),
      place.Text("from"), place.Text("to"), is_zoomed ? "false" : "true");
}

absl::StatusOr<Markup> CurveCharts(Source& source, const Place& place,
                                   std::span<const Trace> traces,
                                   std::span<const std::string> metrics, size_t most) {
  ASSIGN_OR_RETURN(const auto samples, FetchSamples(source, place, traces, metrics));
  for (const int least_points : {2, 1}) {
    Markup charts;
    for (size_t i = 0, count = 0; i < metrics.size() && count < most; ++i) {
      if (std::ranges::none_of(samples[i], [&](const v1::Sample* sample) {
            return sample->steps_size() >= least_points;
          })) {
        continue;
      }
      charts += CurveChart(place, metrics[i], traces, samples[i]);
      ++count;
    }
    if (!charts.empty()) return Panels(charts);
  }
  return Html(R"(<p class="plain">No points to draw here yet.</p>)");
}

}  // namespace fairsweep::ui
