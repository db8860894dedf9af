#include "server/verdicts/lengths.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>
#include <string>
#include <tuple>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/base/numbers.h"

namespace fairsweep {
namespace {

constexpr double kStepTolerance = 1.02;
// Lines with no step that follow a result each move the count on.
constexpr int64_t kStepsOfSummaries = 10;

bool TakesBest(const Evidence& evidence) {
  return evidence.spec.judging().result() == v1::RESULT_POINT_BEST;
}

// The product of the numbers on the axes whose names have one of these words.
double ProductOn(const Axes& axes, std::initializer_list<std::string_view> words) {
  double product = 1;
  for (const auto& [axis, text] : axes) {
    const std::string name = absl::AsciiStrToLower(axis);
    if (std::ranges::none_of(words, [&](auto word) { return absl::StrContains(name, word); })) {
      continue;
    }
    const std::string_view number = std::string_view(text).substr(0, text.find(" epoch"));
    if (const double value = ParseReal(number).value_or(0); value > 0) product *= value;
  }
  return product;
}

// The length that the sweep asked of a cell, in each of the units that a program may count in.
using Lengths = std::array<double, 4>;

Lengths LengthsAskedOf(const Axes& axes, int64_t steps) {
  const double length = ProductOn(axes, {"epoch", "step", "iter", "budget", "token"});
  const double batch = ProductOn(axes, {"batch"});
  return {std::max(1.0, static_cast<double>(steps)), length, length / batch, length * batch};
}

// The successes of one configuration: a cell, or the pick of one of its rounds.
struct Trained {
  Reach reach;
  std::vector<CellResults::Seed> seeds;
  Lengths asked;
};

std::vector<Trained> TrainedFor(const Evidence& evidence, const Comparison& comparison) {
  std::vector<Trained> all;
  for (const int index : CellsOf(comparison)) {
    const v1::Cell& cell = evidence.cells[index];
    const auto add = [&](const CellResults& results, Axes axes, int64_t steps) {
      std::vector<CellResults::Seed> seeds = results.Successes();
      if (seeds.empty()) return;
      const auto [fewest, most] = std::ranges::minmax(
          seeds | std::views::transform([](const auto& seed) { return seed.history.last_step; }));
      axes.insert(cell.axes().begin(), cell.axes().end());
      all.push_back({{index, fewest, most}, std::move(seeds), LengthsAskedOf(axes, steps)});
    };
    if (evidence.rounds.empty()) {
      add(evidence.results[index], {}, cell.steps());
      continue;
    }
    for (const Round& round : evidence.rounds[index]) {
      if (const Trial* pick = round.Pick()) {
        add(round.fresh.at(evidence.spec.judging().metric()), AxesOf(cell.ranges(), pick->point),
            pick->steps);
      }
      // One that ended early has lost its chance to be picked.
      for (const Trial& trial : round.trials) {
        if (trial.state != v1::RUN_STATE_SUCCEEDED) continue;
        CellResults own;
        own.Add(0, trial.state, trial.value,
                {.last_step = trial.last_step, .best_step = trial.best_step});
        add(own, AxesOf(cell.ranges(), trial.point), trial.steps);
      }
    }
  }
  return all;
}

// The shortest run and the longest, if they differ once their steps are scaled.
std::optional<UnequalSteps> Mismatch(
    const Evidence& evidence, std::span<const Trained> all,
    absl::FunctionRef<double(const Trained&, int64_t step)> scaled) {
  const auto most = [&](const Trained& one) { return scaled(one, one.reach.most_steps); };
  const Trained& longest = *std::ranges::max_element(all, {}, most);
  std::optional<UnequalSteps> found;
  std::pair<bool, double> gravest{true, std::numeric_limits<double>::infinity()};
  for (const Trained& one : all) {
    for (const CellResults::Seed& seed : one.seeds) {
      const double length = scaled(one, seed.history.last_step);
      const bool stopped_early =
          TakesBest(evidence) && seed.history.best_step < seed.history.last_step;
      if (length * kStepTolerance < most(longest) && std::pair{stopped_early, length} < gravest) {
        gravest = {stopped_early, length};
        found = {one.reach, longest.reach, stopped_early};
      }
    }
  }
  return found;
}

std::optional<PastItsBest> FindPastItsBest(const Evidence& evidence, const Side& side) {
  constexpr double kDeviations = 3;
  constexpr double kLeastShare = 0.01;
  const double sign = Orientation(evidence.spec.judging().goal());
  double best_last = std::numeric_limits<double>::infinity();
  std::optional<PastItsBest> found;
  for (const int cell : side.cells) {
    const Sample last = evidence.results[cell].Stats(cell, v1::GOAL_MINIMIZE).sample;
    if (last.n == 0) continue;
    best_last = std::min(best_last, sign * last.mean);
    double best = 0;
    double step = 0;
    const std::vector<CellResults::Seed> seeds = evidence.results[cell].Successes();
    for (const CellResults::Seed& seed : seeds) {
      best += seed.history.best_value.value_or(seed.value) / last.n;
      step += static_cast<double>(seed.history.best_step) / last.n;
    }
    // The best of many noisy points is lower than the last by the noise alone.
    const double least = std::max(kDeviations * last.sd, kLeastShare * std::abs(last.mean));
    if (seeds.size() > 1 && sign * (last.mean - best) > least &&
        (!found || sign * best < sign * found->best_value)) {
      found = {cell, best, last.mean, std::llround(step)};
    }
  }
  return found && sign * found->best_value < best_last ? found : std::nullopt;
}

// The least and the most of ShareWhenRanked among the side's trials. Unset if none had a rival.
std::optional<std::pair<double, double>> SharesOf(const Evidence& evidence, const Side& side,
                                                  bool& has_pruned) {
  std::vector<double> shares;
  for (const int cell : side.cells) {
    for (const Round& round : evidence.rounds[cell]) {
      for (const Trial& trial : round.trials) {
        has_pruned |= trial.state == v1::RUN_STATE_PRUNED;
        if (trial.state == v1::RUN_STATE_SUCCEEDED && round.trials.size() > 1) {
          shares.push_back(ShareWhenRanked(evidence, trial));
        }
      }
    }
  }
  if (shares.empty()) return std::nullopt;
  return std::pair(std::ranges::min(shares), std::ranges::max(shares));
}

}  // namespace

double ShareWhenRanked(const Evidence& evidence, const Trial& trial) {
  // Under `result: best` a run may end early on purpose.
  const int64_t length = TakesBest(evidence) ? trial.steps : trial.last_step;
  if (!trial.first_rung_step || *trial.first_rung_step >= length) return 1;
  return static_cast<double>(*trial.first_rung_step) / static_cast<double>(length);
}

std::optional<UnequalHalving> FindUnequalHalving(const Evidence& evidence,
                                                 const Comparison& comparison,
                                                 v1::Outcome outcome) {
  constexpr double kMostRatio = 1.5;
  if (evidence.rounds.empty()) return std::nullopt;
  for (const auto& [side, rival, loss] :
       {std::tuple{&comparison.candidate, &comparison.baseline, v1::OUTCOME_WORSE},
        std::tuple{&comparison.baseline, &comparison.candidate, v1::OUTCOME_BETTER}}) {
    bool has_pruned = false;
    const auto ours = SharesOf(evidence, *side, has_pruned);
    if (!ours || !has_pruned || (outcome != loss && outcome != v1::OUTCOME_EQUIVALENT)) continue;
    const int cell = side->cells.front();
    if (ours->second > kMostRatio * ours->first) {
      return UnequalHalving{cell, ours->first, cell, ours->second};
    }
    const auto theirs = SharesOf(evidence, *rival, has_pruned);
    if (theirs && theirs->first > kMostRatio * ours->first) {
      return UnequalHalving{cell, ours->first, rival->cells.front(), theirs->first};
    }
  }
  return std::nullopt;
}

std::optional<UnequalSteps> FindUnequalSteps(const Evidence& evidence,
                                             const Comparison& comparison) {
  const std::vector<Trained> all = TrainedFor(evidence, comparison);
  for (const Trained& one : all) {
    for (const CellResults::Seed& seed : one.seeds) {
      const int cell = one.reach.cell;
      const int64_t last = seed.history.last_step;
      const int64_t end = seed.history.final_step;
      if (end - last > std::max(last, kStepsOfSummaries)) {
        return UnequalSteps{{cell, last, last}, {cell, end, end}, false, true};
      }
    }
  }
  if (all.empty()) return std::nullopt;
  auto found = Mismatch(evidence, all,
                        [](const Trained&, int64_t step) { return static_cast<double>(step); });
  if (!found) return std::nullopt;
  for (size_t unit = 0; unit < Lengths().size(); ++unit) {
    for (const double first_step : {0, 1}) {  // A program may count from either.
      const auto scaled = [&](const Trained& one, int64_t step) {
        return (static_cast<double>(step) + 1 - first_step) / one.asked[unit];
      };
      const auto left = Mismatch(evidence, all, scaled);
      if (!left) return std::nullopt;
      found->stopped_early |= left->stopped_early;
    }
  }
  return found;
}

std::vector<PastItsBest> FindPastTheirBest(const Evidence& evidence, const Comparison& comparison) {
  std::vector<PastItsBest> found;
  if (TakesBest(evidence)) return found;
  for (const Side* side : {&comparison.candidate, &comparison.baseline}) {
    if (const auto one = FindPastItsBest(evidence, *side)) found.push_back(*one);
  }
  return found;
}

}  // namespace fairsweep
