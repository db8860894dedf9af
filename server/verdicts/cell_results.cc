#include "server/verdicts/cell_results.h"

#include <cmath>
#include <ranges>

#include "server/verdicts/statistics.h"

namespace fairsweep {

void CellResults::Add(int64_t seed, v1::RunState state, std::optional<double> value) {
  runs_.set_total(runs_.total() + 1);
  if (state == v1::RUN_STATE_SUCCEEDED && value && std::isfinite(*value)) {
    runs_.set_succeeded(runs_.succeeded() + 1);
    v1::SeedValue& entry = values_.emplace_back();
    entry.set_seed(seed);
    entry.set_value(*value);
  } else if (state == v1::RUN_STATE_QUEUED) {
    runs_.set_queued(runs_.queued() + 1);
  } else if (state == v1::RUN_STATE_RUNNING) {
    runs_.set_running(runs_.running() + 1);
  } else if (state == v1::RUN_STATE_FAILED) {
    runs_.set_failed(runs_.failed() + 1);
  } else if (state == v1::RUN_STATE_CANCELLED) {
    runs_.set_cancelled(runs_.cancelled() + 1);
  } else {
    runs_.set_diverged(runs_.diverged() + 1);
  }
}

v1::CellSummary CellResults::Summarize(const v1::Cell& cell) const {
  v1::CellSummary summary;
  summary.set_index(cell.index());
  *summary.mutable_axes() = cell.axes();
  summary.set_family(cell.family());
  summary.set_parameters(cell.parameters());
  summary.set_full_precision_parameters(cell.full_precision_parameters());
  *summary.mutable_run_counts() = runs_;
  summary.mutable_values()->Add(values_.begin(), values_.end());
  const auto values = values_ | std::views::transform(&v1::SeedValue::value);
  const Sample sample = Sample::Of(std::vector<double>(values.begin(), values.end()));
  summary.set_n(sample.n);
  if (sample.n > 0) summary.set_mean(sample.mean);
  if (sample.n > 1) summary.set_sd(sample.sd);
  return summary;
}

}  // namespace fairsweep
