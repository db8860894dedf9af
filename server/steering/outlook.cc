#include <algorithm>

#include "common/planning/across.h"
#include "common/planning/rounds.h"
#include "common/planning/seeds.h"
#include "common/planning/tuning.h"
#include "server/steering/steering.h"

namespace fairsweep {
namespace {

// Rough odds, which put most estimates within a factor of two.
constexpr double kOddsOfAnotherLook = 0.6;
constexpr double kOddsIfItSeemsDecided = 0.15;
constexpr double kRatesStillToCome = 1.5;

// The look that an open verdict waits for, and the cells that are likely to go on from it.
std::pair<int, std::vector<int>> AwaitedLook(const Evidence& evidence, const Comparison& comparison,
                                             const Ruling& ruling) {
  int look = ruling.look.value_or(0);
  for (const int count : ruling.seeds_wanted | std::views::values) look = std::max(look, count);
  if (IsTuned(evidence.spec) || IsOverall(comparison) || !ruling.test.obstacle) {
    return {look, ruling.test.contenders};
  }
  // Any two cells of a side stand for its contenders, which cost about as much.
  std::vector<int> cells;
  for (const Side* side : {&comparison.candidate, &comparison.baseline}) {
    std::ranges::copy(side->cells | std::views::take(2), std::back_inserter(cells));
  }
  return {look, cells};
}

std::vector<double> ExpectedReplicates(const Evidence& evidence,
                                       std::span<const Comparison> comparisons,
                                       const std::set<int>& pending_cells) {
  std::vector<double> counts;
  counts.reserve(evidence.results.size());
  for (const CellResults& results : evidence.results) {
    counts.push_back(std::max(results.size(), evidence.spec.tuning().rounds().min()));
  }
  const std::vector<int> looks = LooksOf(evidence.spec);
  for (size_t i = 0; const Ruling& ruling : Rule(evidence, comparisons, pending_cells)) {
    auto [look, cells] = AwaitedLook(evidence, comparisons[i++], ruling);
    if (!ruling.provisional || ruling.gave_up) continue;
    const bool is_open = ruling.test.obstacle || ruling.outcome == v1::OUTCOME_WITHIN_NOISE;
    double odds = is_open ? kOddsOfAnotherLook : kOddsIfItSeemsDecided;
    double expected = look;
    for (const int later : looks) {
      if (later <= look) continue;
      expected += odds * (later - look);
      look = later;
      odds *= kOddsOfAnotherLook;
    }
    for (const int cell : cells) counts[cell] = std::max(counts[cell], expected);
  }
  return counts;
}

}  // namespace

std::vector<double> ExpectedRuns(const Evidence& evidence,
                                 std::span<const Comparison> comparisons) {
  const v1::SweepSpec& spec = evidence.spec;
  Actions actions;
  if (spec.bracket()) Bracketing().steer(evidence, comparisons, actions);
  std::vector<double> runs = ExpectedReplicates(evidence, comparisons, actions.pending_cells);
  if (IsTuned(spec)) {
    for (const v1::Cell& cell : evidence.cells) {
      runs[cell.index()] *= CostOfTrials(spec.tuning(), cell) + spec.tuning().seeds();
    }
  }
  for (const std::vector<int>& group : TuningGroups(spec, evidence.cells)) {
    for (const int cell : group) {
      if (!actions.pending_cells.contains(cell)) continue;
      runs[cell] +=
          kRatesStillToCome * evidence.results[cell].size() / static_cast<double>(group.size());
    }
  }
  return runs;
}

}  // namespace fairsweep
