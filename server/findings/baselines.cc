#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/settings/settings.h"
#include "common/wording/cells.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"

namespace fairsweep::findings {
namespace {

// "0.9% better than wide (within seed noise)".
std::string GapInWords(const Results& results, int candidate, int baseline) {
  const double lead = results.Lead(candidate, baseline);
  std::string text = absl::StrCat(Percent(lead), lead < 0 ? " worse than " : " better than ",
                                  ArchitectureOf(results.cell(baseline)));
  const v1::Outcome outcome = results.OutcomeOf(candidate, baseline);
  if (outcome == v1::OUTCOME_WITHIN_NOISE) text += " (within seed noise)";
  if (outcome == v1::OUTCOME_EQUIVALENT) text += " (equivalent)";
  return text;
}

// `shapes` is each baseline shape's best cell, strongest first.
Account TellShapes(const Results& results, int position, const std::vector<int>& shapes) {
  const int candidate = results.verdict(position).candidate_cell();
  const int strongest = shapes.front();
  const int weakest = shapes.back();
  const double span = -results.Lead(weakest, strongest);
  const std::string& strong = ArchitectureOf(results.cell(strongest));
  const std::string& weak = ArchitectureOf(results.cell(weakest));
  const std::string advice = absl::StrFormat(
      "Quote only the gap to %s. A stronger shape may still be untried, so ", strong);
  return {
      absl::StrFormat("%s%s is %s and %s, as the %d baselines span %s (%s to %s)",
                      ArchitectureOf(results.cell(candidate)),
                      results.Where(results.comparison(position).condition),
                      GapInWords(results, candidate, weakest),
                      GapInWords(results, candidate, strongest), shapes.size(), Percent(span),
                      Figure(results.MeanOf(strongest)), Figure(results.MeanOf(weakest))),
      advice + results.Remedy(
                   absl::StrFormat("put shapes near it in `architectures`, in place of the weak "
                                   "ones: `exclude: [{architecture: %s}]`.",
                                   YamlText(weak)),
                   absl::StrFormat("train shapes near it in place of %s, and import again.", weak)),
      {{"baseline_span", span},
       {"lead_over_strongest", results.Lead(candidate, strongest)},
       {"lead_over_weakest", results.Lead(candidate, weakest)},
       {"shapes", static_cast<double>(shapes.size())}}};
}

// Whether some cells are of more than one architecture.
struct Shapes {
  void Add(const v1::Cell& cell) {
    if (first == nullptr) first = &ArchitectureOf(cell);
    several |= *first != ArchitectureOf(cell);
  }

  const std::string* first = nullptr;
  bool several = false;
};

std::string SingleBaselineRemedy(const Design& design, const v1::Cell& baseline,
                                 bool sweep_has_others) {
  const std::string& family = baseline.family();
  const std::string claim = absl::StrFormat("`against: {family: %s}`", YamlText(family));
  if (sweep_has_others) {
    return absl::StrFormat("Run the other %s shapes in this setting too, and claim %s.", family,
                           claim);
  }
  const std::string example = OtherShapes(design, baseline);
  return design.Remedy(
      absl::StrFormat("Add other %s shapes of the same size to `architectures`%s, and claim %s.",
                      family, example.empty() ? "" : ", such as `" + example + "`", claim),
      absl::StrFormat("Train a deeper and a shallower %s of the same size, and import again.",
                      family));
}

}  // namespace

void CheckBaselineShape(const Results& results, Findings& findings) {
  std::vector<std::pair<int, std::vector<int>>> lineups;
  std::set<std::vector<int>> distinct;
  double pairs = 0;
  for (const int position : results.settled()) {
    if (results.stats(results.verdict(position).candidate_cell()).sample.n == 0) continue;
    std::vector<int> shapes = results.BestOfEachShape(results.comparison(position).baseline.cells);
    const auto count = static_cast<double>(shapes.size());
    if (count < 2) continue;
    if (distinct.insert(shapes).second) pairs += count * (count - 1) / 2;
    lineups.emplace_back(position, std::move(shapes));
  }

  Cases cases("baseline-shape", "The result depends on which baseline shape is picked");
  for (const auto& [position, shapes] : lineups) {
    const int candidate = results.verdict(position).candidate_cell();
    const int strongest = shapes.front();
    const int weakest = shapes.back();
    const auto mean = [&](int cell) { return results.stats(cell).sample.mean; };
    const bool outcome_differs =
        results.OutcomeOf(candidate, strongest) != results.OutcomeOf(candidate, weakest);
    const bool spans_the_gap =
        mean(weakest) - mean(strongest) > std::abs(mean(candidate) - mean(strongest));
    // Equally good shapes span something too, and more than the gap whenever the candidate ties.
    if (!(outcome_differs || spans_the_gap) ||
        results.CouldBeChance(strongest, weakest, shapes, pairs)) {
      continue;
    }
    const double weight = (outcome_differs ? 1 : 0) - results.Lead(weakest, strongest);
    cases.Add({absl::StrCat(candidate, " ", strongest, " ", weakest),
               weight,
               {candidate, strongest, weakest},
               {position}},
              [&] { return TellShapes(results, position, shapes); });
  }
  cases.Report(findings);
}

void CheckSingleBaseline(const Results& results, Findings& findings) {
  std::map<std::string_view, Shapes> in_sweep;
  for (const v1::Cell& cell : results.cells()) in_sweep[cell.family()].Add(cell);
  // A candidate may meet a family's shapes in several claims, one in each.
  std::map<std::pair<int, std::string_view>, Shapes> met;
  for (int position = 0; position < results.comparison_count(); ++position) {
    const int candidate = results.verdict(position).candidate_cell();
    for (const int cell : results.comparison(position).baseline.cells) {
      Shapes& shapes = met[{candidate, results.cell(cell).family()}];
      shapes.Add(results.cell(cell));
      // Its shape may be among what is tuned.
      shapes.several |= std::ranges::any_of(
          results.cell(cell).ranges(),
          [](const v1::Range& range) { return FindSetting(range.name()) == nullptr; });
    }
  }

  Cases cases("single-baseline",
              "A win against one shape says little about its family, whose shapes can differ by "
              "more than the gap");
  for (const int position : results.settled()) {
    const v1::Verdict& verdict = results.verdict(position);
    const v1::Cell& ours = results.cell(verdict.candidate_cell());
    const v1::Cell& theirs = results.cell(verdict.baseline_cell());
    if (verdict.outcome() != v1::OUTCOME_BETTER || theirs.family().empty() ||
        theirs.family() == ours.family() || met.at({ours.index(), theirs.family()}).several) {
      continue;
    }
    const double lead = std::abs(verdict.relative_delta());
    // The narrowest win is the likeliest to fall to another shape.
    cases.Add(
        {absl::StrCat(ArchitectureOf(ours), "\n", ArchitectureOf(theirs)),
         -lead,
         {ours.index(), theirs.index()},
         {position}},
        [&] {
          return Account{
              absl::StrFormat("%s beats %s, the only %s shape that it meets, by %s%s",
                              ArchitectureOf(ours), ArchitectureOf(theirs), theirs.family(),
                              Percent(lead), results.Where(results.comparison(position).condition)),
              SingleBaselineRemedy(results, theirs, in_sweep[theirs.family()].several),
              {{"lead", lead}}};
        });
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
