#include "tests/client/documents/made_up_sweep.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "client/documents/documents.h"
#include "tests/client/render/from_text.h"
#include "tests/client/render/sample_report.h"

namespace fairsweep {

MadeUpSweep::MadeUpSweep(const Grid& grid, int seeds)
    : report(FromText<v1::GetReportResponse>(R"pb(
        sweep { id: "3" name: "shapes" state: SWEEP_STATE_FINISHED }
        judging { metric: "val_loss" goal: GOAL_MINIMIZE rule: RULE_WELCH alpha: 0.05 }
      )pb")) {
  int count = 1;
  for (const auto& [axis, values] : grid) {
    report.add_axis_names(axis);
    count *= static_cast<int>(values.size());
  }
  for (int index = 0; index < count; ++index) {
    v1::CellSummary& made = *report.add_cells();
    made.set_index(index);
    made.set_parameters(1000);
    made.set_full_precision_parameters(250);
    for (size_t rest = index; const auto& [axis, values] : grid | std::views::reverse) {
      (*made.mutable_axes())[axis] = values[rest % values.size()];
      rest /= values.size();
    }
    std::vector<double> values(seeds);
    for (int seed = 0; seed < seeds; ++seed) {
      values[seed] = 2 + index / 100.0 + (seed - (seeds - 1) / 2.0) / 1000;
    }
    SetSeeds(index, values);
  }
  report.mutable_sweep()->mutable_run_counts()->set_total(count * seeds);
  report.mutable_sweep()->mutable_run_counts()->set_succeeded(count * seeds);
}

void MadeUpSweep::SetSeeds(int index, const std::vector<double>& values) {
  v1::CellSummary& summary = cell(index);
  const int n = static_cast<int>(values.size());
  summary.set_n(n);
  summary.mutable_run_counts()->set_total(n);
  summary.mutable_run_counts()->set_succeeded(n);
  summary.clear_values();
  summary.clear_mean();
  summary.clear_interval();
  for (int seed = 0; seed < n; ++seed) {
    v1::SeedValue& value = *summary.add_values();
    value.set_seed(seed);
    value.set_value(values[seed]);
    summary.set_mean(summary.mean() + values[seed] / n);
  }
  if (n < 2) return;
  summary.mutable_interval()->set_low(std::ranges::min(values));
  summary.mutable_interval()->set_high(std::ranges::max(values));
}

void MadeUpSweep::Diverge(int index) {
  const int n = cell(index).n();
  SetSeeds(index, {});
  cell(index).mutable_run_counts()->set_total(n);
  cell(index).mutable_run_counts()->set_diverged(n);
  v1::RunCounts& all = *report.mutable_sweep()->mutable_run_counts();
  all.set_succeeded(all.succeeded() - n);
  all.set_diverged(all.diverged() + n);
}

void MadeUpSweep::SetMetric(const std::string& name, double mean) {
  for (v1::CellSummary& summary : *report.mutable_cells()) {
    (*summary.mutable_metrics())[name].set_mean(mean);
  }
}

std::string MadeUpSweep::Page() const {
  std::vector<v1::Curve> curves;
  for (const v1::ListCurvesRequest& request : CurvesToFetch(report)) {
    for (const int index : request.cells()) {
      v1::Curve& curve = curves.emplace_back(FromText<v1::Curve>(R"pb(
        points { step: 1 mean: 5 low: 4.9 high: 5.1 }
        points { step: 5 mean: 3 low: 2.9 high: 3.1 }
        points { step: 10 mean: 2 low: 1.9 high: 2.1 }
      )pb"));
      curve.set_cell_index(index);
      curve.set_metric(request.metric());
    }
  }
  return RenderHtml(report, sweep, curves);
}

MadeUpSweep MadeUpClassifiers() {
  MadeUpSweep made({{"architecture", {"bert", "fourier"}}, {"budget", {"1 epoch", "3 epochs"}}});
  made.report.MergeFrom(FromText<v1::GetReportResponse>(R"pb(
    judging {
      metric: "accuracy"
      goal: GOAL_MAXIMIZE
      compare {}
      compare { metric: "accuracy_slope" goal: GOAL_MAXIMIZE }
    }
    verdicts {
      summary: "fourier is 5.3% below bert at 3 epochs: worse"
      metric: "accuracy"
      outcome: OUTCOME_WORSE
      delta: -0.04
      interval { low: -0.06 high: -0.02 }
    }
    verdicts {
      summary: "fourier is 40% above bert in accuracy_slope at 3 epochs: better"
      metric: "accuracy_slope"
      outcome: OUTCOME_BETTER
      delta: 0.4
      interval { low: 0.2 high: 0.6 }
    }
  )pb"));
  made.sweep = FromText<v1::GetSweepResponse>(R"pb(
    spec { grid { name: "budget" } }
    cells {
      family: "bert"
      options {
        fields {
          key: "width"
          value { number_value: 4 }
        }
        fields {
          key: "ffn"
          value { number_value: 8 }
        }
      }
      solved: [ "ffn", "width" ]
    }
  )pb");
  *made.sweep.mutable_spec()->mutable_data() = SampleClassifierData({0.1, 0.2});
  made.SetMetric("probe_accuracy", 0.7);
  for (int index = 0; index < 4; ++index) {
    const double clean = (index < 2 ? 0.72 : 0.68) + 0.04 * (index % 2);
    const double slope = index < 2 ? -1 : -0.6;
    made.SetSeeds(index, {clean - 0.01, clean, clean + 0.01});
    for (const auto& [name, mean] :
         {std::pair("accuracy", clean), std::pair("accuracy_at_10", clean + 0.1 * slope),
          std::pair("accuracy_at_20", clean + 0.2 * slope), std::pair("accuracy_slope", slope)}) {
      v1::MetricSummary& metric = (*made.cell(index).mutable_metrics())[name];
      metric.set_mean(mean);
      metric.set_sd(0.01);
    }
  }
  return made;
}

std::vector<std::string> Numbered(const std::string& prefix, int count) {
  std::vector<std::string> names;
  for (int i = 1; i <= count; ++i) names.push_back(absl::StrCat(prefix, i));
  return names;
}

}  // namespace fairsweep
