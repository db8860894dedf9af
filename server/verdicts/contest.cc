#include "server/verdicts/contest.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace fairsweep {
namespace {

const Entrant& Best(std::span<const Entrant> side) {
  return *std::ranges::min_element(side, {}, [](const Entrant& entrant) {
    return std::pair(entrant.sample.n == 0, entrant.sample.mean);
  });
}

// Leaves out the cells whose every seed is worse than every seed of the best. Otherwise one
// unstable learning rate, far behind but with a huge spread, would veto a clear win.
std::vector<Entrant> Contenders(std::span<const Entrant> side, const Entrant& best) {
  std::vector<Entrant> contenders;
  std::ranges::copy_if(side, std::back_inserter(contenders), [&](const Entrant& entrant) {
    return entrant.sample.n > 0 && entrant.best_score <= best.worst_score;
  });
  return contenders;
}

std::optional<Obstacle> FindObstacle(const Entrant& best, std::span<const Entrant> contenders) {
  if (best.sample.n == 0) return Obstacle{Obstacle::Kind::kNothingFinite, best.cell};
  for (const Entrant& entrant : contenders) {
    if (entrant.sample.n == 1) return Obstacle{Obstacle::Kind::kOneSeed, entrant.cell};
  }
  return std::nullopt;
}

double PValueOfBeating(const Entrant& ours, const Entrant& theirs) {
  if (!WelchTest::IsPossible(ours.sample, theirs.sample)) return 1;
  return WelchTest(ours.sample, theirs.sample).PValueBelow();
}

Challenge MakeChallenge(std::span<const Entrant> side, std::span<const Entrant> rivals) {
  const double mean_to_beat = Best(rivals).sample.mean;
  Challenge challenge;
  for (const Entrant& entrant : side) {
    // A cell that does not lead has p >= 1/2, which the two-sided test would round up to 1 anyway.
    if (entrant.diverged || entrant.sample.n < 2 || entrant.sample.mean >= mean_to_beat) continue;
    const Entrant* hardest = nullptr;
    double p_value = -1;
    for (const Entrant& rival : rivals) {
      if (const double p = PValueOfBeating(entrant, rival); p > p_value) {
        p_value = p;
        hardest = &rival;
      }
    }
    p_value *= static_cast<double>(side.size());
    if (!challenge.champion || p_value < challenge.p_value) {
      challenge = {p_value, entrant, *hardest};
    }
  }
  return challenge;
}

}  // namespace

Entrant Entrant::FromScores(int cell, std::span<const double> scores, bool diverged) {
  Entrant entrant{.cell = cell, .sample = Sample::Of(scores), .diverged = diverged};
  if (!scores.empty()) {
    entrant.best_score = std::ranges::min(scores);
    entrant.worst_score = std::ranges::max(scores);
  }
  return entrant;
}

double Contest::PValue() const {
  return std::min(1.0, 2 * std::min(better.p_value, worse.p_value));
}

Contest HoldContest(std::span<const Entrant> candidates, std::span<const Entrant> baselines) {
  Contest contest{.candidate = Best(candidates), .baseline = Best(baselines)};
  const std::vector<Entrant> ours = Contenders(candidates, contest.candidate);
  const std::vector<Entrant> theirs = Contenders(baselines, contest.baseline);
  for (const std::vector<Entrant>* side : {&ours, &theirs}) {
    std::ranges::transform(*side, std::back_inserter(contest.contenders), &Entrant::cell);
  }
  contest.obstacle = FindObstacle(contest.candidate, ours);
  if (!contest.obstacle) contest.obstacle = FindObstacle(contest.baseline, theirs);
  if (!contest.obstacle &&
      !WelchTest::IsPossible(contest.candidate.sample, contest.baseline.sample)) {
    contest.obstacle = {Obstacle::Kind::kNoSpread, contest.candidate.cell};
  }
  if (contest.obstacle) return contest;
  contest.better = MakeChallenge(candidates, theirs);
  contest.worse = MakeChallenge(baselines, ours);
  return contest;
}

double EquivalencePValue(std::span<const Entrant> candidates, std::span<const Entrant> baselines,
                         double margin) {
  const auto keeps_up = [&](std::span<const Entrant> side, std::span<const Entrant> other) {
    std::vector<Entrant> rivals = Contenders(other, Best(other));
    for (Entrant& rival : rivals) rival.sample.mean += margin;
    return MakeChallenge(side, rivals).p_value;
  };
  return std::min(1.0, std::max(keeps_up(candidates, baselines), keeps_up(baselines, candidates)));
}

}  // namespace fairsweep
