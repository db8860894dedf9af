#include "common/planning/tuning.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/base/numbers.h"
#include "common/planning/comparison.h"

namespace fairsweep {

namespace {

// Words around "lr" that say where it is kept or that it is the peak, and not whose rate it is. A
// word comes before any that it starts with.
constexpr auto kRateQualifiers = std::to_array<std::string_view>({"adamw",
                                                                  "adam",
                                                                  "args",
                                                                  "base",
                                                                  "cfg",
                                                                  "config",
                                                                  "hparams",
                                                                  "hp",
                                                                  "hyperparameters",
                                                                  "initial",
                                                                  "init",
                                                                  "kwargs",
                                                                  "max",
                                                                  "model",
                                                                  "optimizer",
                                                                  "optimiser",
                                                                  "optimization",
                                                                  "optim",
                                                                  "opt",
                                                                  "parameters",
                                                                  "params",
                                                                  "param",
                                                                  "peak",
                                                                  "sgd",
                                                                  "solver",
                                                                  "stage2",
                                                                  "start",
                                                                  "trainer",
                                                                  "training",
                                                                  "train",
                                                                  "value",
                                                                  "0"});

}  // namespace

bool IsRateName(std::string_view name) {
  std::string letters = absl::AsciiStrToLower(name);
  std::erase_if(letters, [](char c) { return !absl::ascii_isalnum(c); });
  absl::StrReplaceAll({{"learningrate", "lr"}}, &letters);
  std::string_view rest = letters;
  const auto skip_qualifiers = [&] {
    while (std::ranges::any_of(
        kRateQualifiers, [&](std::string_view word) { return absl::ConsumePrefix(&rest, word); })) {
    }
  };
  skip_qualifiers();
  if (!absl::ConsumePrefix(&rest, "lr")) return false;
  skip_qualifiers();
  return rest.empty();
}

bool IsTuningAxis(const v1::SweepSpec& spec, const std::string& axis) {
  return IsRateName(axis) || std::ranges::count(spec.best_of(), axis) > 0;
}

std::vector<std::string> TuningAxes(const v1::SweepSpec& spec) {
  std::vector<std::string> axes;
  for (const v1::Axis& axis : spec.grid()) {
    if (IsTuningAxis(spec, axis.name())) axes.push_back(axis.name());
  }
  return axes;
}

std::optional<double> RateOf(const v1::Cell& cell, const std::string& axis) {
  const std::string* text = ValueOn(cell, axis);
  if (text == nullptr) return std::nullopt;
  const absl::StatusOr<double> number = ParseReal(*text);
  if (!number.ok() || (*number <= 0 && IsRateName(axis))) return std::nullopt;
  return *number;
}

std::vector<std::vector<int>> TuningGroups(const v1::SweepSpec& spec,
                                           std::span<const v1::Cell> cells) {
  const std::vector<std::string> tuned = TuningAxes(spec);
  std::vector<std::vector<int>> groups;
  std::map<Axes, size_t> positions;
  for (const v1::Cell& cell : cells) {
    Axes rest(cell.axes().begin(), cell.axes().end());
    for (const std::string& axis : tuned) rest.erase(axis);
    const auto [entry, is_new] = positions.try_emplace(std::move(rest), groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(cell.index());
  }
  return groups;
}

double MostCells(const v1::SweepSpec& spec, std::span<const v1::Cell> cells) {
  if (!spec.bracket()) return static_cast<double>(cells.size());
  const std::vector<std::string> tuned = TuningAxes(spec);
  const AxisValues in_sweep = ValuesOf(cells);
  double most = 0;
  for (const std::vector<int>& group : TuningGroups(spec, cells)) {
    double product = 1;
    for (const std::string& axis : tuned) {
      const v1::Cell& cell = cells[group.front()];
      if (ValueOn(cell, axis) == nullptr) continue;
      const auto count = static_cast<double>(in_sweep.at(axis).size());
      product *= count > 1 && RateOf(cell, axis) ? count + 2 * kMaxAddedValues : count;
    }
    most += product;
  }
  return most;
}

}  // namespace fairsweep
