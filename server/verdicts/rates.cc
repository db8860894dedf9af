#include "server/verdicts/rates.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "common/base/numbers.h"
#include "common/planning/architecture.h"
#include "common/planning/setting_values.h"
#include "common/planning/tuning.h"

namespace fairsweep {
namespace {

// At the same ratio, to three digits where that leaves them apart.
double AtSameRatio(double edge, double neighbour) {
  const double exact = edge * (edge / neighbour);
  const double rounded = RoundToDigits(exact, 3);
  return (rounded - edge) * (exact - edge) > 0 ? rounded : exact;
}

double NumberBeyond(double edge, double neighbour, bool is_rate) {
  if (is_rate) return AtSameRatio(edge, neighbour);
  if (edge == 0) return edge;
  double next = edge * neighbour > 0 ? AtSameRatio(edge, neighbour) : 2 * edge - neighbour;
  if (edge == std::round(edge) && neighbour == std::round(neighbour)) {
    return std::round(next) == 0 ? edge : std::round(next);
  }
  // Such as a momentum, which must stay below 1.
  if (edge < 1 && next >= 1) next = 1 - AtSameRatio(1 - edge, 1 - neighbour);
  return RoundToDigits(next, 12);
}

using PeakRates = std::map<std::string, double>;

PeakRates PeakRatesOf(const v1::SweepSpec& spec, const v1::Cell& cell) {
  PeakRates rates;
  if (std::ranges::any_of(cell.ranges(), [](const v1::Range& range) {
        return range.name() != "stage2_lr" && IsRateName(range.name());
      })) {
    return rates;
  }
  const auto add = [&](const std::string& name, const Value& value) {
    if (name != "stage2_lr" && IsRateName(name)) rates.emplace(name, ReadReal(value).value_or(0));
  };
  for (const auto& [name, text] : cell.axes()) add(name, TextValue(text));
  for (const auto& [name, value] : cell.options().fields()) add(name, value);
  for (const auto& [name, value] : spec.recipe().fields()) add(name, value);
  // Only the trainer's models have this count; a table of results tells nothing of a default.
  if (cell.full_precision_parameters() > 0) rates.emplace("lr", Recipe().lr);
  return rates;
}

}  // namespace

std::optional<OpenEdge> FindOpenEdge(std::span<const CellStats> group, const std::string& axis,
                                     std::span<const v1::Cell> cells) {
  std::vector<std::pair<double, const CellStats*>> by_rate;
  for (const CellStats& stats : group) {
    const std::optional<double> rate = RateOf(cells[stats.cell], axis);
    // A rate whose runs all failed has not been tried.
    if (rate && (stats.standing.n > 0 || stats.diverged)) by_rate.emplace_back(*rate, &stats);
  }
  if (by_rate.empty()) return std::nullopt;
  std::ranges::stable_sort(by_rate, {}, [](const auto& entry) { return entry.first; });
  const double lowest = by_rate.front().first;
  const double highest = by_rate.back().first;
  const Standing& first = by_rate.front().second->standing;
  const auto is_twin = [&](const auto& entry) { return entry.second->standing == first; };
  const bool is_idle =
      first.best_score < first.worst_score && std::ranges::all_of(by_rate, is_twin);
  if (lowest == highest || is_idle) return std::nullopt;

  const int at_lowest = by_rate.front().second->cell;
  std::erase_if(by_rate, [](const auto& entry) { return entry.second->diverged; });
  if (by_rate.empty()) return OpenEdge{OpenEdge::End::kLowest, at_lowest, lowest};
  // A tie goes to the highest rate: where nothing has been learnt yet, that is the way to look.
  const auto [rate, best] =
      std::ranges::min(by_rate | std::views::reverse, {},
                       [](const auto& entry) { return entry.second->standing.mean; });
  if (rate == highest) return OpenEdge{OpenEdge::End::kHighest, best->cell, rate};
  if (rate == lowest) return OpenEdge{OpenEdge::End::kLowest, best->cell, rate};
  return std::nullopt;
}

std::optional<std::string> ValueBeyond(const v1::SweepSpec& spec, const std::string& axis,
                                       double edge, double neighbour) {
  const double next = NumberBeyond(edge, neighbour, IsRateName(axis));
  if (!std::isnormal(next) || next == edge) return std::nullopt;
  const Value value =
      TextValue(next == std::round(next) && !IsRateName(axis) ? absl::StrFormat("%.0f", next)
                                                              : FormatReal(next));
  const Setting* setting = FindSetting(axis);
  absl::StatusOr<SettingValue> read = setting ? ReadSetting(*setting, value) : ReadFreeValue(value);
  if (!read.ok() && !HasBuiltIn(spec)) read = ReadFreeValue(value);
  return read.ok() ? std::optional(std::move(read->text)) : std::nullopt;
}

std::optional<OnlyRate> FindOnlyRate(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                                     const Comparison& comparison) {
  const PeakRates rates = PeakRatesOf(spec, cells[comparison.candidate.cells.front()]);
  if (rates.empty() || rates.begin()->second <= 0) return std::nullopt;
  for (const int cell : CellsOf(comparison)) {
    if (PeakRatesOf(spec, cells[cell]) != rates) return std::nullopt;
  }
  return OnlyRate{rates.begin()->first, rates.begin()->second};
}

}  // namespace fairsweep
