#include "common/planning/tuning.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/planning/goals.h"
#include "common/planning/judging.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"
#include "server/verdicts/rates.h"

namespace fairsweep::findings {
namespace {

Account TellUntuned(const Design& design, const Comparison& comparison, const OnlyRate& rate) {
  const PairNames names =
      design.NamesAtAnyRate(comparison.candidate.cells.front(), comparison.baseline.cells.front());
  const std::string rates =
      RateList(std::vector{RateBelow(rate.value), rate.value, RateAbove(rate.value)});
  const bool in_recipe = design.spec().recipe().fields().contains(rate.name);
  return {absl::StrFormat("%s against %s, both at %s %s", names.first, names.second, rate.name,
                          FormatReal(rate.value)),
          design.Remedy(
              IsTuned(design.spec())
                  ? absl::StrFormat("Give `%s` a range in `tune`, in place of its one value.",
                                    rate.name)
                  : absl::StrFormat("Write `%s: %s` in `grid`%s, with `bracket: true`.", rate.name,
                                    rates, in_recipe ? " and not in `recipe`" : ""),
              absl::StrFormat("Train both sides at each of %s, and import again.", rates)),
          {{"rate", rate.value}}};
}

void CheckOneRate(const Design& design, Findings& findings) {
  Cases cases("lr-untuned",
              "The sides are compared at one learning rate, which may suit only one of them");
  for (size_t number = 0; number < design.claims().size(); ++number) {
    for (const int position : design.claims()[number]) {
      const Comparison& comparison = design.comparison(position);
      const auto rate = FindOnlyRate(design.spec(), design.cells(), comparison);
      if (!rate) continue;
      cases.Add({absl::StrCat(number), 0, CellsOf(comparison), {position}},
                [&] { return TellUntuned(design, comparison, *rate); });
    }
  }
  cases.Report(findings);
}

// The rates at which one model of a side competes.
struct Search {
  int cell = 0;  // Any of its cells.
  std::set<double> rates;
};

// By tuning group. Models that the axis does not apply to have none.
using Searches = std::map<int, Search>;

Searches SearchesOf(const Design& design, const Side& side, const std::string& axis,
                    const std::vector<int>& group_of) {
  Searches searches;
  for (const int cell : side.cells) {
    if (const std::optional<double> rate = RateOf(design.cell(cell), axis)) {
      searches.try_emplace(group_of[cell], Search{.cell = cell}).first->second.rates.insert(*rate);
    }
  }
  return searches;
}

// Whether the claim sets some rates against others, and does not merely hold one side back.
bool ComparesRates(const Comparison& comparison, const std::string& axis) {
  const auto ours = comparison.candidate.selector.terms.find(axis);
  const auto theirs = comparison.baseline.selector.terms.find(axis);
  return ours != comparison.candidate.selector.terms.end() &&
         theirs != comparison.baseline.selector.terms.end() &&
         std::ranges::none_of(ours->second,
                              [&](const auto& rate) { return theirs->second.contains(rate); });
}

Account TellUneven(const Design& design, const std::string& axis, const Side& side,
                   const Search& narrow, const Search& wide) {
  const PairNames names = design.NamesAtAnyRate(narrow.cell, wide.cell);
  const double rate = *narrow.rates.begin();
  const std::string rates = RateList(std::vector(wide.rates.begin(), wide.rates.end()));
  const std::string cause = side.selector.terms.contains(axis)
                                ? absl::StrCat("the claim's `", axis, "`")
                                : "the `exclude` entry";
  return {
      absl::StrFormat(
          "%s has only %s %s, and %s %s%s", names.first, axis, FormatReal(rate), names.second,
          wide.rates.size() == 1 ? "only " + FormatReal(*wide.rates.begin())
                                 : absl::StrCat("the best of ", wide.rates.size(), " rates"),
          names.where),
      design.Remedy(
          absl::StrFormat("Take out %s that keeps %s from the other rates.", cause, names.first),
          absl::StrFormat("Train %s at each of %s, and import again.", names.first, rates)),
      {{"rate", rate}, {"rival_rates", static_cast<double>(wide.rates.size())}}};
}

void CheckUnevenTuning(const Design& design, Findings& findings) {
  if (design.tuning_axes().empty()) return;
  std::vector<int> group_of(design.cells().size());
  for (const std::vector<int>& group : TuningGroups(design.spec(), design.cells())) {
    for (const int cell : group) group_of[cell] = group.front();
  }
  Cases cases("lr-untuned", "The sides did not get the same learning rates to pick from");
  for (int position = 0; position < design.comparison_count(); ++position) {
    const Comparison& comparison = design.comparison(position);
    for (const std::string& axis : design.tuning_axes()) {
      if (!IsRateName(axis) || ComparesRates(comparison, axis)) continue;
      const auto add = [&](const Side& side, const Searches& ours, const Searches& theirs) {
        if (theirs.empty()) return;
        const Search& wide = std::ranges::max_element(theirs, {}, [](const auto& entry) {
                               return entry.second.rates.size();
                             })->second;
        for (const Search& narrow : ours | std::views::values) {
          if (narrow.rates.size() > 1 || narrow.rates == wide.rates) continue;
          cases.Add({absl::StrCat(group_of[narrow.cell], " ", axis),
                     static_cast<double>(wide.rates.size()),
                     {narrow.cell},
                     {position}},
                    [&] { return TellUneven(design, axis, side, narrow, wide); });
        }
      };
      const Searches candidates = SearchesOf(design, comparison.candidate, axis, group_of);
      const Searches baselines = SearchesOf(design, comparison.baseline, axis, group_of);
      add(comparison.baseline, baselines, candidates);
      add(comparison.candidate, candidates, baselines);
    }
  }
  cases.Report(findings);
}

// The outcome says which side the extra tries may have helped.
void ReportUnequalCounts(const Design& design, absl::FunctionRef<v1::Outcome(int)> outcome_of,
                         Findings& findings) {
  Cases cases("unequal-tuning",
              "One side had many more tries, so its lead may be its tuning's and not its own");
  for (int position = 0; position < design.comparison_count(); ++position) {
    const Comparison& comparison = design.comparison(position);
    const double ours = design.CountTries(comparison.candidate);
    const double theirs = design.CountTries(comparison.baseline);
    const bool ours_is_larger = ours > theirs;
    const auto [fewest, most] = std::minmax(ours, theirs);
    const std::vector<int>& fewer =
        (ours_is_larger ? comparison.baseline : comparison.candidate).cells;
    const v1::Outcome outcome = outcome_of(position);
    const bool may_have_helped =
        outcome == v1::OUTCOME_EQUIVALENT ||
        outcome == (ours_is_larger ? v1::OUTCOME_BETTER : v1::OUTCOME_WORSE);
    if (most < 2 * fewest || !may_have_helped) continue;
    cases.Add({absl::StrCat(fewer.front()), most / fewest, fewer, {position}}, [&] {
      const std::string name = design.NameAtAnyRate(fewer.front());
      return Account{absl::StrFormat("the side of %s has %s against %.0f", name,
                                     Plural(std::llround(fewest), "configuration"), most),
                     absl::StrFormat("Give the side of %s as many %s", name,
                                     design.Remedy(IsTuned(design.spec())
                                                       ? "trials, with ranges in its `tune`."
                                                       : "shapes, rates or values of `best_of`.",
                                                   "configurations, and import again.")),
                     {{"configurations", fewest}, {"rival_configurations", most}}};
    });
  }
  cases.Report(findings);
}

}  // namespace

void CheckRateTuning(const Design& design, Findings& findings) {
  CheckUnevenTuning(design, findings);
  CheckOneRate(design, findings);
}

void CheckPlannedCounts(const Design& design, Findings& findings) {
  ReportUnequalCounts(design, [](int) { return v1::OUTCOME_BETTER; }, findings);
}

void CheckCounts(const Results& results, Findings& findings) {
  ReportUnequalCounts(
      results,
      [&](int position) {
        return results.IsConclusive(position) ? results.verdict(position).outcome()
                                              : v1::OUTCOME_UNJUDGED;
      },
      findings);
}

void CheckPicksOnTestSet(const Design& design, Findings& findings) {
  Cases cases("picked-on-test",
              "Each side's cell is picked on the test set, which flatters the side that gains most "
              "by it");
  for (int position = 0; position < design.comparison_count(); ++position) {
    const Comparison& comparison = design.comparison(position);
    const std::string metric = CriteriaOf(design.spec().judging(), comparison.claim).picking.metric;
    const std::vector<int> cells = CellsOf(comparison);
    const double tries =
        design.CountTries(comparison.candidate) + design.CountTries(comparison.baseline);
    if (tries == 2 || !IsOnTestSet(metric)) continue;
    cases.Add({metric, 0, cells, {position}}, [&] {
      return Account{
          absl::StrCat("by ", metric),
          absl::StrFormat("Pick on validation data: give that metric as %s, and `metric: %s` in "
                          "each claim%s.",
                          design.Remedy("the sweep's `metric`", "`--metric`"), YamlText(metric),
                          design.Remedy("", " of `--claims`")),
          {{"configurations", tries}}};
    });
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
