// `bracket: true`: adds rates until each side's best lies between two that were tried. Cells that
// are compared, directly or through others, are extended together, so both sides of a claim always
// have the same rates. It follows from each cell's first seeds alone.

#include <algorithm>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <utility>

#include "common/planning/tuning.h"
#include "common/planning/values.h"
#include "server/steering/steering.h"
#include "server/verdicts/rates.h"

namespace fairsweep {
namespace {

class Bracketer {
 public:
  Bracketer(const Evidence& evidence, const LinkedGroups& linked)
      : evidence_(evidence), linked_(linked) {
    const v1::Seeds& seeds = evidence.spec.seeds();
    seed_count_ = seeds.has_range() ? seeds.range().min() : seeds.list().values_size();
  }

  bool HasResults() const {
    return std::ranges::all_of(linked_ | std::views::join, [&](int cell) {
      return evidence_.results[cell].HaveEnded(seed_count_);
    });
  }

  // One more rate on one axis. Empty once every edge is closed or at its cap.
  std::vector<Axes> NewCells() const {
    for (const v1::Axis& axis : evidence_.spec.grid()) {
      if (!IsTuningAxis(evidence_.spec, axis.name())) continue;
      for (const std::vector<int>& group : linked_) {
        const std::optional<OpenEdge> edge =
            FindOpenEdge(StatsOfCells(group), axis.name(), evidence_.cells);
        if (!edge) continue;
        if (const std::optional<std::string> next = NextValue(axis, *edge)) {
          return CopyCells(axis.name(), edge->rate, *next);
        }
      }
    }
    return {};
  }

 private:
  std::vector<CellStats> StatsOfCells(const std::vector<int>& group) const {
    std::vector<CellStats> cell_stats;
    cell_stats.reserve(group.size());
    for (const int cell : group) {
      cell_stats.push_back(
          evidence_.results[cell].Stats(cell, evidence_.spec.judging().goal(), seed_count_));
    }
    return cell_stats;
  }

  std::optional<std::string> NextValue(const v1::Axis& axis, const OpenEdge& edge) const {
    std::set<double> tried;
    for (const int cell : linked_ | std::views::join) {
      if (const auto rate = RateOf(evidence_.cells[cell], axis.name())) tried.insert(*rate);
    }
    std::vector<double> inward(tried.begin(), tried.end());
    if (edge.end == OpenEdge::End::kHighest) std::ranges::reverse(inward);
    if (edge.rate != inward[0]) return std::nullopt;  // The next is excluded, or has failed.

    const auto is_given = [&](double rate) {
      return std::ranges::any_of(
          axis.values(), [&](const Value& given) { return ReadReal(given).value_or(0) == rate; });
    };
    if (std::ranges::find_if(inward, is_given) - inward.begin() >= kMaxAddedValues) {
      return std::nullopt;
    }
    return ValueBeyond(evidence_.spec, axis.name(), inward[0], inward[1]);
  }

  std::vector<Axes> CopyCells(const std::string& axis, double from, const std::string& to) const {
    std::vector<Axes> copies;
    for (const int index : linked_ | std::views::join) {
      const v1::Cell& cell = evidence_.cells[index];
      if (RateOf(cell, axis) != from) continue;
      copies.emplace_back(cell.axes().begin(), cell.axes().end())[axis] = to;
    }
    return copies;
  }

  const Evidence& evidence_;
  const LinkedGroups& linked_;
  int seed_count_;
};

void AddRates(const Evidence& evidence, std::span<const Comparison> comparisons, Actions& actions) {
  for (const LinkedGroups& linked : LinkGroups(evidence, comparisons)) {
    const Bracketer bracketer(evidence, linked);
    if (bracketer.HasResults()) {
      std::vector<Axes> cells = bracketer.NewCells();
      if (cells.empty()) continue;
      std::ranges::move(cells, std::back_inserter(actions.new_cells));
    }
    for (const int cell : linked | std::views::join) actions.pending_cells.insert(cell);
  }
}

}  // namespace

SteeringMethod Bracketing() {
  return {.is_asked_for = [](const v1::SweepSpec& spec) { return spec.bracket(); },
          .steer = AddRates,
          .delays_verdicts = true};
}

}  // namespace fairsweep
