#include "server/verdicts/evidence.h"

#include <cmath>
#include <ranges>

#include "server/verdicts/statistics.h"

namespace fairsweep {
namespace {

const v1::Claim& ClaimOf(const Evidence& evidence, const Comparison& comparison) {
  return comparison.claim ? evidence.spec.judging().compare(*comparison.claim)
                          : v1::Claim::default_instance();
}

}  // namespace

void CellResults::Add(int64_t seed, v1::RunState state, std::optional<double> value) {
  const bool is_finite = value && std::isfinite(*value);
  if (state == v1::RUN_STATE_SUCCEEDED && !is_finite) state = v1::RUN_STATE_DIVERGED;
  seeds_.push_back({seed, state, value.value_or(0)});
}

v1::RunCounts CellResults::Counts(int count) const {
  v1::RunCounts runs;
  for (const Seed& seed : seeds_ | std::views::take(count)) {
    runs.set_total(runs.total() + 1);
    if (seed.state == v1::RUN_STATE_SUCCEEDED) {
      runs.set_succeeded(runs.succeeded() + 1);
    } else if (seed.state == v1::RUN_STATE_QUEUED) {
      runs.set_queued(runs.queued() + 1);
    } else if (seed.state == v1::RUN_STATE_RUNNING) {
      runs.set_running(runs.running() + 1);
    } else if (seed.state == v1::RUN_STATE_FAILED) {
      runs.set_failed(runs.failed() + 1);
    } else if (seed.state == v1::RUN_STATE_CANCELLED) {
      runs.set_cancelled(runs.cancelled() + 1);
    } else {
      runs.set_diverged(runs.diverged() + 1);
    }
  }
  return runs;
}

Entrant CellResults::ToEntrant(int cell, v1::Goal goal, int count) const {
  std::vector<double> scores;
  bool diverged = false;
  for (const Seed& seed : seeds_ | std::views::take(count)) {
    diverged |= seed.state == v1::RUN_STATE_DIVERGED;
    if (seed.state == v1::RUN_STATE_SUCCEEDED) scores.push_back(Orientation(goal) * seed.value);
  }
  return Entrant::FromScores(cell, scores, diverged);
}

bool CellResults::HaveEnded(int count) const {
  const v1::RunCounts runs = Counts(count);
  return runs.succeeded() + runs.diverged() + runs.failed() == count;
}

v1::CellSummary CellResults::Summarize(const v1::Cell& cell, double alpha) const {
  v1::CellSummary summary;
  summary.set_index(cell.index());
  *summary.mutable_axes() = cell.axes();
  summary.set_family(cell.family());
  summary.set_parameters(cell.parameters());
  summary.set_full_precision_parameters(cell.full_precision_parameters());
  *summary.mutable_run_counts() = Counts();
  for (const Seed& seed : seeds_) {
    if (seed.state != v1::RUN_STATE_SUCCEEDED) continue;
    v1::SeedValue& entry = *summary.add_values();
    entry.set_seed(seed.seed);
    entry.set_value(seed.value);
  }
  const Sample sample = ToEntrant(cell.index(), v1::GOAL_MINIMIZE).sample;
  summary.set_n(sample.n);
  if (sample.n > 0) summary.set_mean(sample.mean);
  if (sample.n > 1) {
    summary.set_sd(sample.sd);
    const double half_width = sample.HalfWidth(alpha);
    summary.mutable_interval()->set_low(sample.mean - half_width);
    summary.mutable_interval()->set_high(sample.mean + half_width);
  }
  return summary;
}

Measure::Measure(const Evidence& evidence, const Comparison& comparison)
    : is_own(!ClaimOf(evidence, comparison).metric().empty()),
      results(is_own ? evidence.other_results.at(ClaimOf(evidence, comparison).metric())
                     : evidence.results) {
  const v1::Judging& sweep = evidence.spec.judging();
  const v1::Claim& claim = ClaimOf(evidence, comparison);
  judging.set_metric(is_own ? claim.metric() : sweep.metric());
  judging.set_goal(is_own ? claim.goal() : sweep.goal());
  judging.set_rule(sweep.rule());
  judging.set_alpha(sweep.alpha());
  if (is_own ? sweep.margin().has_share() : sweep.has_margin()) {
    *judging.mutable_margin() = sweep.margin();
  }
}

}  // namespace fairsweep
