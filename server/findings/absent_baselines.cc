#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/findings/checks.h"

namespace fairsweep::findings {
namespace {

std::string RemedyFor(const Design& design) {
  return design.Remedy(
      "Take out the `exclude` entry that drops it, or drop it from every setting, so that each "
      "verdict has the same baselines to beat.",
      "Train it in the other settings too and import again, or leave out its rows.");
}

// Finds the baselines that a claim has in its fullest condition but not in others.
void AddPartialBaselines(const Design& design, const std::vector<int>& claim, Cases& cases) {
  if (claim.size() < 2 || design.comparison(claim.front()).condition.contains(kArchitectureAxis)) {
    return;
  }
  struct Lineup {
    int position;
    std::map<std::string_view, int> shapes;  // Each with one of its cells.
  };
  std::vector<Lineup> lineups;
  for (const int position : claim) {
    Lineup& lineup = lineups.emplace_back(position);
    for (const int cell : design.comparison(position).baseline.cells) {
      lineup.shapes.emplace(ArchitectureOf(design.cell(cell)), cell);
    }
  }
  const Lineup fullest =
      std::ranges::max(lineups, {}, [](const Lineup& lineup) { return lineup.shapes.size(); });

  // A condition with baselines wholly its own, as a size may have, lacks none.
  std::map<std::string_view, int> conditions_with;
  std::vector<const Lineup*> short_ones;
  int conditions = 0;
  for (const Lineup& lineup : lineups) {
    size_t shared = 0;
    for (const std::string_view shape : lineup.shapes | std::views::keys) {
      if (!fullest.shapes.contains(shape)) continue;
      ++shared;
      ++conditions_with[shape];
    }
    if (shared == 0) continue;
    ++conditions;
    if (shared < fullest.shapes.size()) short_ones.push_back(&lineup);
  }

  std::vector<int> verdicts;
  verdicts.reserve(short_ones.size());
  for (const Lineup* lineup : short_ones) verdicts.push_back(lineup->position);
  for (const auto& [shape, cell] : fullest.shapes) {
    const int present = conditions_with[shape];
    if (present == conditions) continue;
    // All the verdicts go with the first case, so that the work is not shapes times conditions.
    cases.Add(
        {std::string(shape), 1 - 1.0 * present / conditions, {cell}, std::exchange(verdicts, {})},
        [&] {
          const Lineup* without = *std::ranges::find_if(
              short_ones, [&](const Lineup* l) { return !l->shapes.contains(shape); });
          return Account{
              absl::StrFormat("%s is in %d of %d settings, and not%s", shape, present, conditions,
                              design.Where(design.comparison(without->position).condition)),
              RemedyFor(design),
              {{"settings_run", present}, {"settings", conditions}}};
        });
  }
}

// Selects cells without a pass over the whole sweep for each of what may be very many pairs.
class CellIndex {
 public:
  explicit CellIndex(std::span<const v1::Cell> cells) : cells_(cells) {}

  std::vector<int> Select(const Selector& selector) {
    if (selector.terms.empty()) return {};
    const auto& [axis, values] = *selector.terms.begin();
    const auto [entry, is_new] = by_axis_.try_emplace(axis);
    if (is_new) {
      for (const v1::Cell& cell : cells_) {
        if (const std::string* value = ValueOn(cell, axis)) {
          entry->second[*value].push_back(cell.index());
        }
      }
    }
    std::vector<int> selected;
    for (const std::string& value : values) {
      for (const int cell : entry->second[value]) {
        if (selector.Matches(cells_[cell])) selected.push_back(cell);
      }
    }
    return selected;
  }

 private:
  std::span<const v1::Cell> cells_;
  std::map<std::string, std::map<std::string, std::vector<int>>> by_axis_;
};

// Finds the candidates that have no verdict because no baseline at all was run in their condition.
void AddUnopposedCandidates(const Design& design, const std::vector<int>& claim, CellIndex& index,
                            Cases& cases) {
  std::unordered_set<int> opposed;
  std::set<std::string> condition_axes;
  for (const int position : claim) {
    const Comparison& comparison = design.comparison(position);
    opposed.insert(comparison.candidate.cells.begin(), comparison.candidate.cells.end());
    for (const std::string& axis : comparison.condition | std::views::keys) {
      condition_axes.insert(axis);
    }
  }
  const Comparison& first = design.comparison(claim.front());
  // `against: {architecture: wide, budget: 16M}` leaves the other budgets out on purpose.
  Selector scope = first.baseline.selector;
  std::erase_if(scope.terms,
                [&](const auto& term) { return !condition_axes.contains(term.first); });

  for (const int cell : index.Select(first.candidate.selector)) {
    if (opposed.contains(cell) || !scope.Matches(design.cell(cell))) continue;
    const std::string name = design.NameAtAnyRate(cell);
    cases.Add({"no verdict " + name, 1, {cell}}, [&] {
      Axes condition(design.cell(cell).axes().begin(), design.cell(cell).axes().end());
      std::erase_if(condition,
                    [&](const auto& axis) { return !condition_axes.contains(axis.first); });
      const PairNames sides =
          design.NamesAtAnyRate(first.candidate.cells[0], first.baseline.cells[0]);
      return Account{absl::StrFormat("%s is not run%s, which leaves %s without that verdict",
                                     sides.second, design.Where(condition), name),
                     RemedyFor(design),
                     {{"settings_run", static_cast<double>(claim.size())}}};
    });
  }
}

}  // namespace

void CheckAbsentBaselines(const Design& design, Findings& findings) {
  Cases cases("incomplete", "A baseline is run in some settings only");
  CellIndex index(design.cells());
  for (const std::vector<int>& claim : design.claims()) {
    AddPartialBaselines(design, claim, cases);
    AddUnopposedCandidates(design, claim, index, cases);
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
