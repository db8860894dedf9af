#include "server/verdicts/lengths.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <ranges>
#include <string>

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

// The product of the cell's numbers on the axes whose names have one of these words.
double ProductOn(const v1::Cell& cell, std::initializer_list<std::string_view> words) {
  double product = 1;
  for (const auto& [axis, text] : cell.axes()) {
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

Lengths LengthsAskedOf(const v1::Cell& cell) {
  const double length = ProductOn(cell, {"epoch", "step", "iter", "budget", "token"});
  const double batch = ProductOn(cell, {"batch"});
  return {std::max(1.0, static_cast<double>(cell.steps())), length, length / batch, length * batch};
}

// The shortest run and the longest, if they differ once their steps are scaled.
std::optional<UnequalSteps> Mismatch(const Evidence& evidence, std::span<const Reach> reaches,
                                     absl::FunctionRef<double(int cell, int64_t step)> scaled) {
  const auto most = [&](const Reach& reach) { return scaled(reach.cell, reach.most_steps); };
  const Reach longest = std::ranges::max(reaches, {}, most);
  std::optional<UnequalSteps> found;
  std::pair<bool, double> gravest{true, std::numeric_limits<double>::infinity()};
  for (const Reach& reach : reaches) {
    for (const CellResults::Seed& seed : evidence.results[reach.cell].Successes()) {
      const double length = scaled(reach.cell, seed.history.last_step);
      const bool stopped_early =
          TakesBest(evidence) && seed.history.best_step < seed.history.last_step;
      if (length * kStepTolerance < most(longest) && std::pair{stopped_early, length} < gravest) {
        gravest = {stopped_early, length};
        found = {reach, longest, stopped_early};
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

}  // namespace

std::optional<UnequalSteps> FindUnequalSteps(const Evidence& evidence,
                                             const Comparison& comparison) {
  std::vector<Reach> reaches;
  for (const int cell : CellsOf(comparison)) {
    const std::vector<CellResults::Seed> seeds = evidence.results[cell].Successes();
    if (seeds.empty()) continue;
    for (const CellResults::Seed& seed : seeds) {
      const int64_t last = seed.history.last_step;
      const int64_t end = seed.history.final_step;
      if (end - last > std::max(last, kStepsOfSummaries)) {
        return UnequalSteps{{cell, last, last}, {cell, end, end}, false, true};
      }
    }
    const auto [fewest, most] = std::ranges::minmax(
        seeds | std::views::transform([](const auto& seed) { return seed.history.last_step; }));
    reaches.push_back({cell, fewest, most});
  }
  if (reaches.empty()) return std::nullopt;
  auto found =
      Mismatch(evidence, reaches, [](int, int64_t step) { return static_cast<double>(step); });
  if (!found) return std::nullopt;

  std::map<int, Lengths> asked;
  for (const Reach& reach : reaches) asked[reach.cell] = LengthsAskedOf(evidence.cells[reach.cell]);
  for (size_t unit = 0; unit < Lengths().size(); ++unit) {
    for (const double first_step : {0, 1}) {  // A program may count from either.
      const auto scaled = [&](int cell, int64_t step) {
        return (static_cast<double>(step) + 1 - first_step) / asked.at(cell)[unit];
      };
      const auto left = Mismatch(evidence, reaches, scaled);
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
