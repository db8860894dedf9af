#include "server/verdicts/evidence.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <ranges>
#include <set>
#include <span>

#include "common/base/status_macros.h"
#include "common/planning/across.h"
#include "common/planning/goals.h"
#include "common/rpc/protocol.h"
#include "server/verdicts/statistics.h"

namespace fairsweep {
namespace {

void MarkBlowUps(const Criterion& criterion, std::span<const Comparison> comparisons,
                 std::vector<CellResults>& results) {
  constexpr double kFactor = 1e6;
  if (criterion.goal != v1::GOAL_MINIMIZE || NaturalGoal(criterion.metric) != criterion.goal) {
    return;
  }
  for (const Comparison& comparison : WithoutOverall(comparisons)) {
    const std::vector<int> cells = CellsOf(comparison);
    double lowest = std::numeric_limits<double>::infinity();
    for (const int cell : cells) {
      const Sample sample = results[cell].Stats(cell, criterion.goal).sample;
      if (sample.n > 0) lowest = std::min(lowest, sample.mean);
    }
    for (const int cell : cells) results[cell].Cap(kFactor * std::max(1.0, std::abs(lowest)));
  }
}

}  // namespace

void CellResults::Add(int64_t seed, v1::RunState state, std::optional<double> value,
                      History history) {
  if (state == v1::RUN_STATE_SUCCEEDED && !(value && IsOrdinary(*value))) {
    state = v1::RUN_STATE_DIVERGED;
  }
  seeds_.push_back({seed, state, value.value_or(0), history});
}

void CellResults::Cap(double limit) {
  for (Seed& seed : seeds_) {
    if (seed.state == v1::RUN_STATE_SUCCEEDED && seed.value > limit) {
      seed.state = v1::RUN_STATE_DIVERGED;
    }
  }
}

std::vector<CellResults::Seed> CellResults::Successes() const {
  std::vector<Seed> successes;
  std::ranges::copy_if(seeds_, std::back_inserter(successes),
                       [](const Seed& seed) { return seed.state == v1::RUN_STATE_SUCCEEDED; });
  return successes;
}

v1::RunCounts CellResults::Counts(int count) const {
  v1::RunCounts runs;
  runs.set_total(summary_.n);
  runs.set_succeeded(summary_.n);
  for (const Seed& seed : seeds_ | std::views::take(count)) Count(seed.state, runs);
  return runs;
}

CellStats CellResults::Stats(int cell, v1::Goal goal, int count) const {
  if (summary_.n > 0) {
    const Sample sample{summary_.n, Orientation(goal) * summary_.mean, summary_.sd};
    // No seed can lie further from the mean than this, so no contender is missed.
    const double reach = sample.sd * (sample.n - 1) / std::sqrt(sample.n);
    return {
        cell, sample, sample, {sample.n, sample.mean, sample.mean - reach, sample.mean + reach}};
  }
  std::vector<double> scores;
  bool diverged = false;
  for (const Seed& seed : seeds_ | std::views::take(count)) {
    diverged |= seed.state == v1::RUN_STATE_DIVERGED;
    if (seed.state == v1::RUN_STATE_SUCCEEDED) scores.push_back(Orientation(goal) * seed.value);
  }
  return CellStats::FromScores(cell, scores, diverged);
}

bool CellResults::HaveEnded(int count) const {
  const v1::RunCounts runs = Counts(count);
  return runs.succeeded() + runs.diverged() + runs.failed() == count;
}

bool CellResults::IsTwinOf(const CellResults& other) const {
  std::map<int64_t, double> theirs;
  for (const Seed& seed : other.Successes()) theirs[seed.seed] = seed.value;
  std::set<double> shared;
  for (const Seed& seed : Successes()) {
    const auto found = theirs.find(seed.seed);
    if (found == theirs.end()) continue;
    if (found->second != seed.value) return false;
    shared.insert(seed.value);
  }
  return shared.size() > 1;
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
    if (seed.history.replaced) summary.set_replaced_count(summary.replaced_count() + 1);
    if (seed.state != v1::RUN_STATE_SUCCEEDED) continue;
    v1::SeedValue& entry = *summary.add_values();
    entry.set_seed(seed.seed);
    entry.set_value(seed.value);
  }
  const Sample sample = Stats(cell.index(), v1::GOAL_MINIMIZE).sample;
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

AlignedSeeds::AlignedSeeds(std::span<const CellResults> results, std::span<const int> cells,
                           int count)
    : fewest(count) {
  // By seed: how many cells lack it, and its position in the first that has it.
  std::map<int64_t, std::pair<size_t, int>> seen;
  for (const int cell : cells) {
    fewest = std::min(fewest, results[cell].size());
    for (int i = 0; i < std::min(count, results[cell].size()); ++i) {
      --seen.try_emplace(results[cell].seeds()[i].seed, cells.size(), i).first->second.first;
      positions[cell].push_back(i);
    }
  }
  std::vector<std::pair<int64_t, std::pair<size_t, int>>> ranked(seen.begin(), seen.end());
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.second; });
  for (const auto& [seed, standing] : ranked) {
    ranks.emplace(seed, static_cast<int>(ranks.size()));
    shared += standing.first == 0 ? 1 : 0;
  }
  for (const int cell : cells) {
    std::ranges::sort(positions[cell], {},
                      [&](int i) { return ranks.at(results[cell].seeds()[i].seed); });
  }
}

const Trial* Round::Pick() const {
  const auto found = std::ranges::lower_bound(trials, pick, {}, &Trial::number);
  return found != trials.end() && found->number == pick ? &*found : nullptr;
}

v1::RunCounts Round::CountTrials() const {
  v1::RunCounts counts;
  for (const Trial& trial : trials) Count(trial.state, counts);
  return counts;
}

Measure::Measure(const Evidence& evidence, Criteria given)
    : criteria(std::move(given)),
      is_own(criteria.judged.metric != evidence.spec.judging().metric()),
      results(evidence.ResultsOn(criteria.judged.metric)),
      picking_results(evidence.ResultsOn(criteria.picking.metric)) {
  const v1::Judging& sweep = evidence.spec.judging();
  judging.set_metric(criteria.judged.metric);
  judging.set_goal(criteria.judged.goal);
  judging.set_rule(sweep.rule());
  judging.set_alpha(sweep.alpha());
  const bool shares_unit = !is_own || judging.metric() == sweep.test_metric();
  if (shares_unit ? sweep.has_margin() : sweep.margin().has_share()) {
    *judging.mutable_margin() = sweep.margin();
  }
}

CellStats Measure::StatsOf(int cell, int count) const {
  CellStats stats = results[cell].Stats(cell, criteria.judged.goal, count);
  if (PicksElsewhere()) {
    stats.standing = picking_results[cell].Stats(cell, criteria.picking.goal, count).standing;
  }
  // Even a seed that was trained for another verdict shows that the cell is unstable.
  stats.diverged =
      results[cell].Counts().diverged() + picking_results[cell].Counts().diverged() > 0;
  return stats;
}

Axes SharedAxes(std::span<const v1::Cell> all, std::span<const int> cells) {
  Axes shared(all[cells[0]].axes().begin(), all[cells[0]].axes().end());
  for (const int cell : cells) {
    std::erase_if(shared, [&](const auto& axis) {
      const std::string* value = ValueOn(all[cell], axis.first);
      return value == nullptr || *value != axis.second;
    });
  }
  return shared;
}

absl::StatusOr<std::vector<Comparison>> PrepareComparisons(Evidence& evidence) {
  std::vector<std::string> notes;  // The submitter has seen them.
  ASSIGN_OR_RETURN(auto comparisons, ResolveClaims(evidence.spec, evidence.cells, notes));
  const v1::Judging& judging = evidence.spec.judging();
  MarkBlowUps({judging.metric(), judging.goal()}, comparisons, evidence.results);
  for (const Criterion& other : OtherCriteria(judging)) {
    MarkBlowUps(other, comparisons, evidence.other_results.at(other.metric));
  }
  return comparisons;
}

}  // namespace fairsweep
