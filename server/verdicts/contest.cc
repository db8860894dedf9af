#include "server/verdicts/contest.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

#include "absl/functional/function_ref.h"

namespace fairsweep {
namespace {

// Gives each cell the larger of its own variance and the mean of the contenders', which makes up
// for a spread that is small by luck. In return a contender gets the degrees of freedom of them
// all. Plain pooling would flatter a cell that is truly noisier than its neighbours.
void ShareSpread(std::vector<Entrant>& side, absl::FunctionRef<bool(const Entrant&)> contends) {
  constexpr int kFewestSeeds = 3;
  // Cells with the same results, as on an axis that changes nothing, are one source.
  std::set<std::pair<double, int>> sources;
  for (const Entrant& entrant : side) {
    if (entrant.sample.n >= kFewestSeeds && contends(entrant)) {
      sources.emplace(entrant.sample.sd, entrant.sample.n);
    }
  }
  double shared = 0;
  double freedom = 0;
  for (const auto& [sd, n] : sources) {
    shared = std::hypot(shared, sd / std::sqrt(sources.size()));
    freedom += n - 1;
  }
  for (Entrant& entrant : side) {
    if (entrant.sample.n < kFewestSeeds) continue;
    entrant.tested.sd = std::max(entrant.sample.sd, shared);
    if (contends(entrant)) entrant.tested.sources = freedom / (entrant.sample.n - 1);
  }
}

std::optional<Obstacle> FindObstacle(const Lineup& side) {
  if (side.best.standing.n == 0) return Obstacle{Obstacle::Kind::kNothingFinite, side.best.cell};
  for (const Entrant& entrant : side.contenders) {
    if (entrant.sample.n == 0) return Obstacle{Obstacle::Kind::kNothingFinite, entrant.cell};
    if (entrant.sample.n == 1) return Obstacle{Obstacle::Kind::kOneSeed, entrant.cell};
  }
  return std::nullopt;
}

double PValueOfBeating(const Sample& ours, const Sample& theirs) {
  return WelchTest::IsPossible(ours, theirs) ? WelchTest(ours, theirs).PValueBelow() : 1;
}

Challenge MakeChallenge(const Lineup& side, const Lineup& other, double head_start = 0) {
  Challenge challenge;
  for (const Entrant& entrant : side.challengers) {
    Sample ours = entrant.tested;
    ours.mean -= head_start;
    // A cell that does not lead has p >= 1/2, which the two-sided test would round up to 1 anyway.
    if (entrant.diverged || ours.n < 2 || ours.mean >= other.best.sample.mean) continue;
    const Entrant* hardest = nullptr;
    double p_value = -1;
    for (const Entrant& rival : other.contenders) {
      if (const double p = PValueOfBeating(ours, rival.tested); p > p_value) {
        p_value = p;
        hardest = &rival;
      }
    }
    p_value *= side.size;
    if (!challenge.champion || p_value < challenge.p_value) {
      challenge = {p_value, entrant, *hardest};
    }
  }
  return challenge;
}

}  // namespace

Entrant Entrant::FromScores(int cell, std::span<const double> scores, bool diverged) {
  const Sample sample = Sample::Of(scores);
  Entrant entrant{.cell = cell, .sample = sample, .tested = sample, .diverged = diverged};
  if (!scores.empty()) {
    entrant.standing = {sample.n, sample.mean, std::ranges::min(scores), std::ranges::max(scores)};
  }
  return entrant;
}

Lineup::Lineup(std::vector<Entrant> entrants, bool picked_elsewhere)
    : size(static_cast<int>(entrants.size())) {
  // A lone pick that had diverged would leave its side with nothing that can win.
  const Entrant& first = *std::ranges::min_element(entrants, {}, [&](const Entrant& entrant) {
    return std::tuple(entrant.standing.n == 0, picked_elsewhere && entrant.diverged,
                      entrant.standing.mean);
  });
  // A cell is out if its every seed is worse than every seed of the best. Otherwise one unstable
  // learning rate, far behind but with a huge spread, would veto a clear win.
  double bar = first.standing.worst_score;
  // A cell that is out by luck may be far ahead on the judged metric, so it must trail by more: the
  // mean gap between the best cell's seeds.
  if (picked_elsewhere && first.standing.n > 1) {
    bar += (bar - first.standing.best_score) / (first.standing.n - 1);
  }
  const auto contends = [&](const Entrant& entrant) {
    return entrant.standing.n > 0 && entrant.standing.best_score <= bar;
  };
  ShareSpread(entrants, contends);
  best = first;
  std::ranges::copy_if(entrants, std::back_inserter(contenders), contends);
  challengers = picked_elsewhere ? std::vector{best} : std::move(entrants);
}

double Contest::PValue() const {
  return std::min(1.0, 2 * std::min(better.p_value, worse.p_value));
}

Contest HoldContest(const Lineup& candidates, const Lineup& baselines) {
  Contest contest{.candidate = candidates.best, .baseline = baselines.best};
  for (const Lineup* side : {&candidates, &baselines}) {
    std::ranges::transform(side->contenders, std::back_inserter(contest.contenders),
                           &Entrant::cell);
    if (!contest.obstacle) contest.obstacle = FindObstacle(*side);
  }
  if (!contest.obstacle &&
      !WelchTest::IsPossible(contest.candidate.sample, contest.baseline.sample)) {
    contest.obstacle = {Obstacle::Kind::kNoSpread, contest.candidate.cell};
  }
  if (contest.obstacle) return contest;
  contest.better = MakeChallenge(candidates, baselines);
  contest.worse = MakeChallenge(baselines, candidates);
  return contest;
}

double EquivalencePValue(const Lineup& candidates, const Lineup& baselines, double margin) {
  return std::min(1.0, std::max(MakeChallenge(candidates, baselines, margin).p_value,
                                MakeChallenge(baselines, candidates, margin).p_value));
}

}  // namespace fairsweep
