#include "server/verdicts/paired_rounds.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <ranges>

#include "common/planning/goals.h"
#include "common/planning/rounds.h"
#include "common/rpc/protocol.h"
#include "server/verdicts/lengths.h"

namespace fairsweep {
namespace {

// Of a round with no pick. It has ended only if all its trials have lost.
v1::RunState StateOfTrials(const v1::RunCounts& trials) {
  if (trials.running() > 0) return v1::RUN_STATE_RUNNING;
  if (trials.cancelled() > 0 && trials.queued() == 0) return v1::RUN_STATE_CANCELLED;
  if (trials.diverged() + trials.failed() < trials.total()) return v1::RUN_STATE_QUEUED;
  return trials.failed() > 0 ? v1::RUN_STATE_FAILED : v1::RUN_STATE_DIVERGED;
}

v1::RunState StateOfSeeds(const v1::RunCounts& seeds) {
  if (seeds.running() > 0) return v1::RUN_STATE_RUNNING;
  if (seeds.queued() > 0) return v1::RUN_STATE_QUEUED;
  if (seeds.diverged() > 0) return v1::RUN_STATE_DIVERGED;
  if (seeds.cancelled() > 0) return v1::RUN_STATE_CANCELLED;
  return seeds.failed() > 0 ? v1::RUN_STATE_FAILED : v1::RUN_STATE_SUCCEEDED;
}

void AddScore(const Round& round, const std::string& metric, CellResults& results) {
  const int number = results.size() + 1;
  History history{.replaced = std::ranges::any_of(round.trials, &Trial::replaced)};
  if (round.pick == 0) {
    results.Add(number, StateOfTrials(round.CountTrials()), std::nullopt, history);
    return;
  }
  const CellResults& fresh = round.fresh.at(metric);
  double best = 0;
  for (const CellResults::Seed& seed : fresh.seeds()) {
    best += seed.history.best_value.value_or(seed.value) / fresh.size();
    history.best_step = std::max(history.best_step, seed.history.best_step);
    history.replaced |= seed.history.replaced;
  }
  history.best_value = best;
  results.Add(number, StateOfSeeds(fresh.Counts()), fresh.Stats(0, v1::GOAL_MINIMIZE).sample.mean,
              history);
}

// Gathers one side's rounds.
class SideReader {
 public:
  SideReader(const Evidence& evidence, const Side& side, const Measure& measure)
      : evidence_(evidence), side_(side), measure_(measure), picks_{{side.cells.front(), 0}} {}

  // Goes to a round, and returns whether the side has a score there.
  bool Visit(int round) {
    round_ = round;
    cell_ = CellOfRound(evidence_, side_.cells, round).value_or(-1);
    if (cell_ < 0) return false;
    ++picks_[cell_];
    const v1::RunState state = measure_.results[cell_].seeds()[round].state;
    read_.diverged |=
        state == v1::RUN_STATE_DIVERGED ||
        measure_.picking_results[cell_].seeds()[round].state == v1::RUN_STATE_DIVERGED;
    return state == v1::RUN_STATE_SUCCEEDED;
  }

  void Take() {
    const Criterion& judged = measure_.criteria.judged;
    read_.scores.push_back(Orientation(judged.goal) *
                           measure_.results[cell_].seeds()[round_].value);
    const double sd =
        evidence_.rounds[cell_][round_].fresh.at(judged.metric).Stats(cell_, judged.goal).sample.sd;
    read_.variance_within +=
        (sd * sd - read_.variance_within) / static_cast<double>(read_.scores.size());
  }

  SideInRounds Finish() && {
    read_.cell =
        std::ranges::max_element(picks_, {}, [](const auto& entry) { return entry.second; })->first;
    return std::move(read_);
  }

 private:
  const Evidence& evidence_;
  const Side& side_;
  const Measure& measure_;
  std::map<int, int> picks_;
  int round_ = 0;
  int cell_ = 0;
  SideInRounds read_;
};

}  // namespace

std::optional<int> CellOfRound(const Evidence& evidence, std::span<const int> cells, int round) {
  const double sign = Orientation(evidence.spec.judging().goal());
  std::pair<double, int> best{std::numeric_limits<double>::infinity(), cells.front()};
  for (const int cell : cells) {
    if (round >= evidence.results[cell].size()) return std::nullopt;
    const v1::RunState state = evidence.results[cell].seeds()[round].state;
    if (!IsFinal(state) || state == v1::RUN_STATE_CANCELLED) return std::nullopt;
    if (const Trial* pick = evidence.rounds[cell][round].Pick()) {
      best = std::min(best, {sign * pick->value, cell});
    }
  }
  return best.second;
}

void ScoreRounds(Evidence& evidence) {
  const auto score = [&](const std::string& metric) {
    std::vector<CellResults> results(evidence.cells.size());
    for (size_t cell = 0; cell < results.size(); ++cell) {
      for (const Round& round : evidence.rounds[cell]) AddScore(round, metric, results[cell]);
    }
    return results;
  };
  evidence.results = score(evidence.spec.judging().metric());
  for (const std::string& metric : OtherMetrics(evidence.spec.judging())) {
    evidence.other_results[metric] = score(metric);
  }
}

PairedRounds::PairedRounds(const Evidence& evidence, const Comparison& comparison,
                           const Measure& measure, int count) {
  SideReader ours(evidence, comparison.candidate, measure);
  SideReader theirs(evidence, comparison.baseline, measure);
  for (int round = 0; round < std::min(count, evidence.spec.tuning().rounds().max()); ++round) {
    const bool have_ours = ours.Visit(round);
    if (!theirs.Visit(round) || !have_ours) continue;
    ours.Take();
    theirs.Take();
  }
  candidate = std::move(ours).Finish();
  baseline = std::move(theirs).Finish();
}

SideStats SideInRounds::Stats() const {
  return SideStats({CellStats::FromScores(cell, scores, diverged)}, /*picked_elsewhere=*/false);
}

std::pair<SideStats, SideStats> PairedSides(const SideInRounds& candidate,
                                            const SideInRounds& baseline) {
  std::pair sides{candidate.Stats(), baseline.Stats()};
  std::vector<double> differences(candidate.scores.size());
  std::ranges::transform(candidate.scores, baseline.scores, differences.begin(), std::minus());
  const Sample paired = Sample::Of(differences);
  // Rounding parts equal differences by this much, even in single precision.
  constexpr double kRounding = 1e-4;
  if (paired.sd <= kRounding * std::abs(paired.mean)) return sides;
  // Welch's test against a side with no spread is the one-sample test.
  for (const auto& [side, sd] :
       {std::pair{&sides.first, paired.sd}, std::pair{&sides.second, 0.0}}) {
    side->best.tested.sd = sd;
    side->contenders = side->eligible = {side->best};
  }
  return sides;
}

double PairedRounds::TuningSpread(const SideInRounds& side, int fresh_seeds) {
  const double sd = Sample::Of(side.scores).sd;
  return std::sqrt(std::max(0.0, sd * sd - side.variance_within / fresh_seeds));
}

int TrialsOfRound(const Evidence& evidence, int cell) {
  int most = 0;
  for (const Round& round : evidence.rounds[cell]) {
    if (round.pick > 0) most = std::max(most, static_cast<int>(round.trials.size()));
  }
  return most > 0 ? most : TrialCount(evidence.spec.tuning(), evidence.cells[cell]);
}

double SpentOnTrials(const Evidence& evidence, int cell) {
  // A program that reports seldom gets past its first rung.
  double least = 1;
  for (const Round& round : evidence.rounds[cell]) {
    for (const Trial& trial : round.trials) {
      if (trial.first_rung_step) least = std::min(least, ShareWhenRanked(evidence, trial));
    }
  }
  const auto share = [&](const Trial& trial) {
    if (trial.state == v1::RUN_STATE_PRUNED) {
      return std::max(ShareAt(trial.rung), least < 1 ? least : 0);
    }
    if (trial.state == v1::RUN_STATE_SUCCEEDED || !evidence.cells[cell].halved()) return 1.0;
    return ShareAt(static_cast<int>(std::ranges::count_if(trial.scores, IsOrdinary)));
  };
  double spent = 0;
  int rounds = 0;
  for (const Round& round : evidence.rounds[cell]) {
    if (round.pick == 0) continue;
    ++rounds;
    for (const Trial& trial : round.trials) spent += share(trial);
  }
  return rounds > 0 ? spent / rounds : CostOfTrials(evidence.spec.tuning(), evidence.cells[cell]);
}

bool IgnoresSeeds(const Evidence& evidence, int cell, int count) {
  bool has_rounds = false;
  for (const Round& round : evidence.rounds[cell] | std::views::take(count)) {
    if (round.pick == 0) continue;
    const Sample fresh =
        round.fresh.at(evidence.spec.judging().metric()).Stats(cell, v1::GOAL_MINIMIZE).sample;
    if (fresh.sd > 0 || (fresh.n == 1 && fresh.mean != round.Pick()->value)) return false;
    has_rounds |= fresh.n > 0;
  }
  return has_rounds;
}

bool LacksTrials(const Evidence& evidence, int cell, int count) {
  return std::ranges::any_of(
      evidence.rounds[cell] | std::views::take(count), [](const Round& round) {
        return std::ranges::any_of(round.trials, [](const Trial& trial) {
          return !IsResult(trial.state) && trial.state != v1::RUN_STATE_PRUNED;
        });
      });
}

}  // namespace fairsweep
