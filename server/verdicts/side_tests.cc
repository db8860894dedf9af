#include "server/verdicts/side_tests.h"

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
void ShareSpread(std::vector<CellStats>& side, absl::FunctionRef<bool(const CellStats&)> contends) {
  constexpr int kFewestSeeds = 3;
  // Cells with the same results, as on an axis that changes nothing, are one source.
  std::set<std::pair<double, int>> sources;
  for (const CellStats& stats : side) {
    if (stats.sample.n >= kFewestSeeds && contends(stats)) {
      sources.emplace(stats.sample.sd, stats.sample.n);
    }
  }
  double shared = 0;
  double freedom = 0;
  for (const auto& [sd, n] : sources) {
    shared = std::hypot(shared, sd / std::sqrt(sources.size()));
    freedom += n - 1;
  }
  for (CellStats& stats : side) {
    if (stats.sample.n < kFewestSeeds) continue;
    stats.tested.sd = std::max(stats.sample.sd, shared);
    if (contends(stats)) stats.tested.sources = freedom / (stats.sample.n - 1);
  }
}

std::optional<Obstacle> FindObstacle(const SideStats& side) {
  if (side.best.standing.n == 0) return Obstacle{Obstacle::Kind::kNothingFinite, side.best.cell};
  for (const CellStats& stats : side.contenders) {
    if (stats.sample.n == 0) return Obstacle{Obstacle::Kind::kNothingFinite, stats.cell};
    if (stats.sample.n == 1) return Obstacle{Obstacle::Kind::kOneSeed, stats.cell};
  }
  return std::nullopt;
}

double PValueOfBeating(const Sample& ours, const Sample& theirs) {
  return WelchTest::IsPossible(ours, theirs) ? WelchTest(ours, theirs).PValueBelow() : 1;
}

OneSidedTest TestOneSide(const SideStats& side, const SideStats& other, double head_start = 0) {
  OneSidedTest one_sided{.tries = side.size};
  for (const CellStats& stats : side.eligible) {
    Sample ours = stats.tested;
    ours.mean -= head_start;
    // A cell that does not lead has p >= 1/2, which the two-sided test would round up to 1 anyway.
    if (stats.diverged || ours.n < 2 || ours.mean >= other.best.sample.mean) continue;
    const CellStats* hardest = nullptr;
    double p_value = -1;
    for (const CellStats& rival : other.contenders) {
      if (const double p = PValueOfBeating(ours, rival.tested); p > p_value) {
        p_value = p;
        hardest = &rival;
      }
    }
    p_value *= side.size;
    if (!one_sided.winner || p_value < one_sided.p_value) {
      one_sided = {p_value, stats, *hardest, side.size};
    }
  }
  return one_sided;
}

}  // namespace

CellStats CellStats::FromScores(int cell, std::span<const double> scores, bool diverged) {
  const Sample sample = Sample::Of(scores);
  CellStats stats{.cell = cell, .sample = sample, .tested = sample, .diverged = diverged};
  if (!scores.empty()) {
    stats.standing = {sample.n, sample.mean, std::ranges::min(scores), std::ranges::max(scores)};
  }
  return stats;
}

SideStats::SideStats(std::vector<CellStats> cell_stats, bool picked_elsewhere)
    : size(static_cast<int>(cell_stats.size())) {
  // A lone pick that had diverged would leave its side with nothing that can win.
  const CellStats& first = *std::ranges::min_element(cell_stats, {}, [&](const CellStats& stats) {
    return std::tuple(stats.standing.n == 0, picked_elsewhere && stats.diverged,
                      stats.standing.mean);
  });
  // A cell is out if its every seed is worse than every seed of the best. Otherwise one unstable
  // learning rate, far behind but with a huge spread, would veto a clear win.
  double bar = first.standing.worst_score;
  // A cell that is out by luck may be far ahead on the judged metric, so it must trail by more: the
  // mean gap between the best cell's seeds.
  if (picked_elsewhere && first.standing.n > 1) {
    bar += (bar - first.standing.best_score) / (first.standing.n - 1);
  }
  const auto contends = [&](const CellStats& stats) {
    return stats.standing.n > 0 && stats.standing.best_score <= bar;
  };
  ShareSpread(cell_stats, contends);
  best = first;
  std::ranges::copy_if(cell_stats, std::back_inserter(contenders), contends);
  eligible = picked_elsewhere ? std::vector{best} : std::move(cell_stats);
}

double TwoSidedTest::PValue() const {
  return std::min(1.0, 2 * std::min(better.p_value, worse.p_value));
}

TwoSidedTest TestSides(const SideStats& candidates, const SideStats& baselines) {
  TwoSidedTest test{.candidate = candidates.best, .baseline = baselines.best};
  for (const SideStats* side : {&candidates, &baselines}) {
    std::ranges::transform(side->contenders, std::back_inserter(test.contenders), &CellStats::cell);
    if (!test.obstacle) test.obstacle = FindObstacle(*side);
  }
  if (!test.obstacle && !WelchTest::IsPossible(test.candidate.sample, test.baseline.sample)) {
    test.obstacle = {Obstacle::Kind::kNoSpread, test.candidate.cell};
  }
  if (test.obstacle) return test;
  test.better = TestOneSide(candidates, baselines);
  test.worse = TestOneSide(baselines, candidates);
  return test;
}

double EquivalencePValue(const SideStats& candidates, const SideStats& baselines, double margin) {
  return std::min(1.0, std::max(TestOneSide(candidates, baselines, margin).p_value,
                                TestOneSide(baselines, candidates, margin).p_value));
}

}  // namespace fairsweep
