#include "server/verdicts/only_rate.h"

#include <map>
#include <vector>

#include "common/planning/settings.h"
#include "common/planning/tuning.h"

namespace fairsweep {
namespace {

using PeakRates = std::map<std::string, double>;

PeakRates PeakRatesOf(const v1::SweepSpec& spec, const v1::Cell& cell) {
  PeakRates rates;
  const auto add = [&](const std::string& name, const Value& value) {
    if (name != "stage2_lr" && IsRateName(name)) rates.emplace(name, ReadReal(value).value_or(0));
  };
  for (const auto& [name, text] : cell.axes()) add(name, TextValue(text));
  for (const auto& [name, value] : cell.options().fields()) add(name, value);
  for (const auto& [name, value] : spec.recipe().fields()) add(name, value);
  // Only the trainer's models have this count; a table of results tells nothing of a default.
  if (cell.full_precision_parameters() > 0) add("lr", FindSetting("lr")->fallback);
  return rates;
}

}  // namespace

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
