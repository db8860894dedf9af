#include "server/findings/results.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <string_view>
#include <tuple>
#include <utility>

#include "common/planning/tuning.h"
#include "common/rpc/protocol.h"
#include "server/verdicts/paired_rounds.h"
#include "server/verdicts/ruling.h"
#include "server/verdicts/statistics.h"

namespace fairsweep::findings {

namespace {

// None for a grid.
std::vector<int> TrialsOfCells(const Evidence& evidence) {
  std::vector<int> trials(evidence.rounds.size());
  for (int cell = 0; cell < std::ssize(trials); ++cell) {
    trials[cell] = TrialsOfRound(evidence, cell);
  }
  return trials;
}

}  // namespace

Results::Results(const Evidence& evidence, std::span<const Comparison> comparisons,
                 const v1::GetReportResponse& report, Criteria criteria)
    : Design(evidence.spec, evidence.cells, comparisons, report.sweep().imported(),
             TrialsOfCells(evidence)),
      evidence_(evidence),
      report_(report),
      measure_(evidence, std::move(criteria)),
      tuning_groups_(TuningGroups(evidence.spec, evidence.cells)) {
  cell_stats_.reserve(measure_.results.size());
  for (const v1::Cell& cell : evidence.cells) cell_stats_.push_back(measure_.StatsOf(cell.index()));
  for (int position = 0; position < comparison_count(); ++position) {
    if (CriteriaOf(spec().judging(), comparison(position).claim) == measure_.criteria &&
        IsConclusive(position)) {
      settled_.push_back(position);
    }
  }
}

double Results::MeanOf(int cell) const {
  return Orientation(judging().goal()) * stats(cell).sample.mean;
}

bool Results::IsConclusive(int position) const {
  if (may_grow() && verdict(position).provisional()) return false;
  return std::ranges::all_of(CellsOf(comparison(position)),
                             [&](int cell) { return HasEnded(cell); });
}

bool Results::IsRipe(std::span<const int> group) const {
  return std::ranges::all_of(group, [&](int cell) { return HasEnded(cell); }) &&
         std::ranges::any_of(group, [&](int cell) { return !ComparisonsOf(cell).empty(); });
}

int Results::BestOf(std::span<const int> cells) const {
  return std::ranges::min(cells, [&](int a, int b) { return Outranks(a, b); });
}

bool Results::HasEnded(int cell) const {
  const v1::RunCounts& runs = summary(cell).run_counts();
  return Outstanding(runs) == 0;
}

bool Results::IsSettled(int position) const {
  return std::ranges::binary_search(settled_, position);
}

std::vector<int> Results::VerdictsOn(int cell, std::string_view metric) const {
  if (metric.empty()) metric = judging().metric();
  std::vector<int> positions = ComparisonsOf(cell);
  std::erase_if(positions, [&](int position) { return verdict(position).metric() != metric; });
  return positions;
}

std::vector<int> Results::VerdictsPicking(int cell) const {
  std::vector<int> positions = ComparisonsOf(cell);
  std::erase_if(positions, [&](int position) {
    return verdict(position).select_by() != criteria().picking.metric;
  });
  return positions;
}

std::vector<int> Results::BestOfEachShape(std::span<const int> cells) const {
  std::map<std::string_view, int> best;
  for (const int index : cells) {
    if (stats(index).sample.n == 0) continue;
    int& holder = best.try_emplace(ArchitectureOf(cell(index)), index).first->second;
    if (Outranks(index, holder)) holder = index;
  }
  const auto holders = best | std::views::values;
  std::vector<int> ranked(holders.begin(), holders.end());
  std::ranges::sort(ranked, {},
                    [&](int index) { return std::pair(stats(index).sample.mean, index); });
  return ranked;
}

bool Results::Outranks(int a, int b) const {
  const auto rank = [](const CellStats& stats) {
    return std::tuple(stats.sample.n == 0, stats.diverged, stats.standing.mean);
  };
  return rank(stats(a)) < rank(stats(b));
}

double Results::Lead(int ours, int theirs) const {
  const double base = stats(theirs).sample.mean;
  const double gap = base - stats(ours).sample.mean;
  if (gap == 0) return 0;
  // A mean of zero has no shares; the gap is then the whole of the other mean.
  return gap / std::abs(base == 0 ? gap : base);
}

v1::Outcome Results::OutcomeOf(int candidate, int baseline) const {
  return OutcomeOfPair(stats(candidate), stats(baseline), judging());
}

bool Results::CouldBeChance(int a, int b, std::span<const int> peers, double tries) const {
  double squares = 0;
  double freedom = 0;
  for (const int peer : peers) {
    const Sample& sample = stats(peer).sample;
    if (sample.n < 2) continue;
    squares += (sample.n - 1) * sample.sd * sample.sd;
    freedom += sample.n - 1;
  }
  Sample low = stats(a).sample;
  Sample high = stats(b).sample;
  if (high.mean < low.mean) std::swap(low, high);
  low.sd = high.sd = std::sqrt(squares / std::max(freedom, 1.0));
  if (!WelchTest::IsPossible(low, high)) return false;
  return 2 * tries * WelchTest(low, high).PValueBelow(freedom) >= judging().alpha();
}

}  // namespace fairsweep::findings
