#include <stdexcept>

#include "absl/strings/str_format.h"
#include "bench/scheduler/finish.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "client/documents/documents.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep::bench {
namespace {

// Of a sweep of two architectures.
struct Shape {
  int budgets;
  int rates;
  int seeds;
};

// A server with one finished sweep, and the times that its reports have taken.
class Subject {
 public:
  explicit Subject(Shape shape) {
    v1::SweepSpec spec = TinySpec({8, 12}, shape.seeds);
    spec.mutable_recipe()->mutable_fields()->erase("budget");
    const auto add_axis = [&](const char* name, int count, double step) {
      v1::Axis& axis = *spec.add_grid();
      axis.set_name(name);
      for (int i = 1; i <= count; ++i) axis.add_values()->set_number_value(i * step);
    };
    add_axis("budget", shape.budgets, 6400);
    add_axis("lr", shape.rates, 1.0 / 4096);
    cluster_.Submit(spec);
    FinishEverything(cluster_, /*curve_points=*/100);
  }

  // Does what `report --html` does, without a program's fixed cost of starting.
  void Measure() {
    v1::GetReportResponse report;
    v1::GetSweepResponse sweep;
    std::vector<v1::Curve> curves;
    const double calls = SecondsOf([&] {
      report = Must(cluster_.Call(&Sweeps::GetReport, R"({"sweep": "1"})"));
      sweep = Must(cluster_.Call(&Sweeps::GetSweep, R"({"sweep": "1"})"));
      for (v1::ListCurvesRequest& request : CurvesToFetch(report)) {
        do {
          const auto page = Must(cluster_.connection().Call(&Sweeps::ListCurves, request));
          curves.insert(curves.end(), page.curves().begin(), page.curves().end());
          request.set_page_token(page.next_page_token());
        } while (!request.page_token().empty());
      }
    });
    if (curves.empty()) throw std::runtime_error("the sweep has no curves");
    const double drawing = SecondsOf([&] { RenderHtml(report, sweep, curves); });
    whole_.push_back(1e3 * (calls + drawing));
    drawing_.push_back(1e3 * drawing);
  }

  double whole_ms() const { return Median(whole_); }
  double drawing_ms() const { return Median(drawing_); }

 private:
  Cluster cluster_;
  Puppet worker_{cluster_.connection()};
  std::vector<double> whole_;
  std::vector<double> drawing_;
};

bool Compare(std::string_view what, Shape few, Shape many) {
  Subject small(few);
  Subject large(many);
  for (int i = 0; i < 11; ++i) {
    small.Measure();
    large.Measure();
  }
  const auto figures = [](double with_many, double with_few) {
    return absl::StrFormat("%.0f ms for 10K runs, %.1f ms for 1K: %.1f times", with_many, with_few,
                           with_many / with_few);
  };
  const bool is_met = Show(what, figures(large.whole_ms(), small.whole_ms()), "<= 12",
                           large.whole_ms() <= 12 * small.whole_ms());
  Show("  of that, drawing the page", figures(large.drawing_ms(), small.drawing_ms()), "", true);
  return is_met;
}

}  // namespace

bool Report() {
  bool all_met = Compare("a report with more settings", {20, 5, 5}, {200, 5, 5});
  all_met &= Compare("a report with more rates", {2, 50, 5}, {2, 500, 5});
  all_met &= Compare("a report with more seeds", {2, 5, 50}, {2, 5, 500});
  return all_met;
}

}  // namespace fairsweep::bench
