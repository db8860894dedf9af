#include "common/planning/tuning.h"

#include <algorithm>
#include <map>
#include <utility>

#include "common/base/numbers.h"
#include "common/planning/comparison.h"

namespace fairsweep {

bool IsTuningAxis(const std::string& axis) {
  return std::ranges::find(kTuningAxes, axis) != kTuningAxes.end();
}

std::optional<double> RateOf(const v1::Cell& cell, const std::string& axis) {
  const std::string* text = ValueOn(cell, axis);
  const double rate = text == nullptr ? 0 : ParseReal(*text).value_or(0);
  return rate > 0 ? std::optional(rate) : std::nullopt;
}

std::vector<std::vector<int>> TuningGroups(std::span<const v1::Cell> cells) {
  std::vector<std::vector<int>> groups;
  std::map<Axes, size_t> positions;
  for (const v1::Cell& cell : cells) {
    Axes rest;
    for (const auto& [axis, value] : cell.axes()) {
      if (!IsTuningAxis(axis)) rest.emplace(axis, value);
    }
    const auto [entry, is_new] = positions.try_emplace(std::move(rest), groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(cell.index());
  }
  return groups;
}

}  // namespace fairsweep
