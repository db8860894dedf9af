// What a report says of a tuned cell's rounds.

#include "common/planning/rounds.h"

#include <algorithm>
#include <array>

#include "common/planning/goals.h"
#include "server/report/report.h"
#include "server/verdicts/paired_rounds.h"

namespace fairsweep {
namespace {

// Each trial's final score. A pruned one's is estimated: that at its rung, plus what the round's
// finished trials gained from there. Otherwise a side that starts slowly would look hard to tune.
std::vector<double> SortedScores(const Round& round, double sign) {
  std::vector<double> scores;
  std::array<std::vector<double>, kLastStep> gains;
  for (const Trial& trial : round.trials) {
    if (trial.state != v1::RUN_STATE_SUCCEEDED) continue;
    scores.push_back(sign * trial.value);
    for (size_t rung = 0; rung < trial.scores.size(); ++rung) {
      if (IsOrdinary(trial.scores[rung])) {
        gains.at(rung).push_back(trial.value - trial.scores[rung]);
      }
    }
  }
  if (scores.empty()) return scores;
  // It did not get to be the pick.
  const double best = std::ranges::min(scores);
  for (const Trial& trial : round.trials) {
    if (trial.state != v1::RUN_STATE_PRUNED) continue;
    scores.push_back(
        std::max(best, sign * (trial.scores.back() + Sample::Of(gains.at(trial.rung)).mean)));
  }
  std::ranges::sort(scores);
  return scores;
}

// The mean of the lowest of `count` that are drawn from `total` trials without replacement, given
// that one of them is among those with a score.
double ExpectedLowest(const std::vector<double>& sorted, int total, int count) {
  double sum = 0;
  double chances = 0;
  double chance = 1;
  for (int rank = 0; rank < std::ssize(sorted) && chance > 0; ++rank) {
    sum += chance * sorted[rank];
    chances += chance;
    chance *= (total - rank - count) / std::max(1.0, total - rank - 1.0);
  }
  return sum / chances;
}

void AddExpectedBest(const Evidence& evidence, const v1::Cell& cell, v1::CellSummary& summary) {
  constexpr int kDenseUpTo = 30;
  const v1::Tuning& tuning = evidence.spec.tuning();
  const double sign = Orientation(evidence.spec.judging().goal());
  std::vector<std::pair<std::vector<double>, int>> rounds;

  int fewest = tuning.trials();
  for (const Round& round : evidence.rounds[cell.index()]) {
    std::vector<double> scores = SortedScores(round, sign);
    if (round.pick == 0 || scores.empty()) continue;
    const auto total = static_cast<int>(round.trials.size());
    rounds.emplace_back(std::move(scores), total);
    fewest = std::min(fewest, total);
  }
  const double cost = SpentOnTrials(evidence, cell.index()) / fewest;
  const auto round_count = static_cast<double>(rounds.size());
  for (int count = 0; count < fewest && !rounds.empty();) {
    count = std::min(fewest, count + 1 + count / kDenseUpTo * 5);
    double mean = 0;
    for (const auto& [scores, total] : rounds) {
      mean += ExpectedLowest(scores, total, count) / round_count;
    }
    v1::BudgetPoint& point = *summary.add_expected_best();
    point.set_trials(count);
    point.set_cost(count * cost);
    point.set_value(sign * mean);
  }
}

}  // namespace

void SummarizeRounds(const Evidence& evidence, const v1::Cell& cell, v1::CellSummary& summary) {
  const CellResults& own = evidence.results[cell.index()];
  for (int position = 0; const Round& round : evidence.rounds[cell.index()]) {
    v1::RoundSummary& told = *summary.add_rounds();
    told.set_state(own.seeds()[position].state);
    told.set_number(++position);
    *told.mutable_trial_counts() = round.CountTrials();
    const Trial* pick = round.Pick();
    if (pick == nullptr) continue;
    told.set_trial(pick->number);
    told.set_trial_value(pick->value);
    const Axes values = AxesOf(cell.ranges(), pick->point);
    told.mutable_pick()->insert(values.begin(), values.end());
  }
  std::vector<std::string> metrics = OtherMetrics(evidence.spec.judging());
  metrics.push_back(evidence.spec.judging().metric());
  for (const std::string& name : metrics) {
    const CellResults& results = evidence.ResultsOn(name)[cell.index()];
    for (const CellResults::Seed& round : results.Successes()) {
      (*summary.mutable_rounds(static_cast<int>(round.seed) - 1)->mutable_scores())[name] =
          round.value;
    }
    summary.mutable_metrics()->erase(name);
    const Sample sample = results.Stats(cell.index(), v1::GOAL_MINIMIZE).sample;
    if (sample.n == 0) continue;
    v1::MetricSummary& metric = (*summary.mutable_metrics())[name];
    metric.set_n(sample.n);
    metric.set_mean(sample.mean);
    if (sample.n > 1) metric.set_sd(sample.sd);
  }
  AddExpectedBest(evidence, cell, summary);
}

}  // namespace fairsweep
