#include "server/verdicts/rates.h"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "common/planning/tuning.h"

namespace fairsweep {

std::optional<OpenEdge> FindOpenEdge(std::span<const Entrant> group, const std::string& axis,
                                     std::span<const v1::Cell> cells) {
  std::vector<std::pair<double, const Entrant*>> by_rate;
  for (const Entrant& entrant : group) {
    const std::optional<double> rate = RateOf(cells[entrant.cell], axis);
    // A rate whose runs all failed has not been tried.
    if (rate && (entrant.sample.n > 0 || entrant.diverged)) by_rate.emplace_back(*rate, &entrant);
  }
  if (by_rate.empty()) return std::nullopt;
  std::ranges::stable_sort(by_rate, {}, [](const auto& entry) { return entry.first; });
  const double lowest = by_rate.front().first;
  const double highest = by_rate.back().first;
  if (lowest == highest) return std::nullopt;

  const int at_lowest = by_rate.front().second->cell;
  std::erase_if(by_rate, [](const auto& entry) { return entry.second->diverged; });
  if (by_rate.empty()) return OpenEdge{OpenEdge::End::kLowest, at_lowest, lowest};
  // A tie goes to the highest rate: where nothing has been learnt yet, that is the way to look.
  const auto [rate, best] =
      std::ranges::min(by_rate | std::views::reverse, {},
                       [](const auto& entry) { return entry.second->sample.mean; });
  if (rate == highest) return OpenEdge{OpenEdge::End::kHighest, best->cell, rate};
  if (rate == lowest) return OpenEdge{OpenEdge::End::kLowest, best->cell, rate};
  return std::nullopt;
}

}  // namespace fairsweep
