// How each side's cell was picked: from how many, and on what.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/text.h"
#include "common/planning/goals.h"
#include "common/planning/judging.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"

namespace fairsweep::findings {
namespace {

// The outcome says which side the extra tries may have helped.
void ReportUnequalCounts(const Design& design, absl::FunctionRef<v1::Outcome(int)> outcome_of,
                         Findings& findings) {
  Cases cases("unequal-tuning",
              "One side had many more tries, so its lead may be its tuning's and not its own");
  for (int position = 0; position < design.comparison_count(); ++position) {
    const Comparison& comparison = design.comparison(position);
    const bool ours_is_larger =
        comparison.candidate.cells.size() > comparison.baseline.cells.size();
    const std::vector<int>& more =
        (ours_is_larger ? comparison.candidate : comparison.baseline).cells;
    const std::vector<int>& fewer =
        (ours_is_larger ? comparison.baseline : comparison.candidate).cells;
    const v1::Outcome outcome = outcome_of(position);
    const bool may_have_helped =
        outcome == v1::OUTCOME_EQUIVALENT ||
        outcome == (ours_is_larger ? v1::OUTCOME_BETTER : v1::OUTCOME_WORSE);
    if (more.size() < 2 * fewer.size() || !may_have_helped) continue;
    const auto most = static_cast<double>(more.size());
    const auto fewest = static_cast<double>(fewer.size());
    cases.Add({absl::StrCat(fewer.front()), most / fewest, fewer, {position}}, [&] {
      const std::string name = design.NameAtAnyRate(fewer.front());
      return Account{absl::StrFormat("the side of %s has %s against %d", name,
                                     Plural(std::ssize(fewer), "configuration"), more.size()),
                     absl::StrFormat("Give the side of %s as many %s", name,
                                     design.Remedy("shapes, rates or values of `best_of`.",
                                                   "configurations, and import again.")),
                     {{"configurations", fewest}, {"rival_configurations", most}}};
    });
  }
  cases.Report(findings);
}

}  // namespace

void CheckPlannedCounts(const Design& design, Findings& findings) {
  ReportUnequalCounts(design, [](int) { return v1::OUTCOME_BETTER; }, findings);
}

void CheckCounts(const Results& results, Findings& findings) {
  ReportUnequalCounts(
      results,
      [&](int position) {
        return results.IsFinal(position) ? results.verdict(position).outcome()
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
    if (cells.size() == 2 || !IsOnTestSet(metric)) continue;
    cases.Add({metric, 0, cells, {position}}, [&] {
      return Account{
          absl::StrCat("by ", metric),
          absl::StrFormat("Pick on validation data: give that metric as %s, and `metric: %s` in "
                          "each claim%s.",
                          design.Remedy("the sweep's `metric`", "`--metric`"), YamlText(metric),
                          design.Remedy("", " of `--claims`")),
          {{"configurations", static_cast<double>(cells.size())}}};
    });
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
