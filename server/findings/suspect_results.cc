// Results that are not what they seem: copies, cut short, overfitted, drawn twice or stale.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/text.h"
#include "common/planning/rounds.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"
#include "server/verdicts/lengths.h"

namespace fairsweep::findings {

void CheckIdenticalCells(const Results& results, Findings& findings) {
  Cases cases("identical-cells",
              "Cells gave the same result with each seed, so what sets them apart may not reach "
              "training");
  const auto add = [&](int position, int a, int b) {
    const std::vector<CellResults>& seeds = results.evidence().results;
    if (a == b || !seeds[a].IsTwinOf(seeds[b])) return;
    cases.Add({absl::StrCat(std::min(a, b), " ", std::max(a, b)), 0, {a, b}, {position}}, [&] {
      const PairNames names = results.Names(a, b);
      return Account{
          absl::StrCat(names.first, " and ", names.second, names.where),
          results.Remedy(results.IsBuiltIn(a)
                             ? "Make them differ in something that training uses, or drop one."
                             : "Pass each axis to the `command`, as in `{name}`, and check how the "
                               "program reads it: argparse's `type=bool` takes any text for true.",
                         "Check that the rows are not copies, and that the setting reached "
                         "training; then train and import again."),
          {{"seeds", results.stats(a).sample.n}}};
    });
  };
  for (int position = 0; position < results.comparison_count(); ++position) {
    if (!results.IsConclusive(position)) continue;
    const v1::Verdict& verdict = results.verdict(position);
    add(position, verdict.baseline_cell(), verdict.candidate_cell());
    std::map<double, int> by_mean;
    for (const int cell : CellsOf(results.comparison(position))) {
      add(position, by_mean.try_emplace(results.MeanOf(cell), cell).first->second, cell);
    }
  }
  cases.Report(findings);
}

void CheckSteps(const Results& results, Findings& findings) {
  Cases cases("unequal-steps", "Runs ended at different steps, so some had less training");
  for (int position = 0; position < results.comparison_count(); ++position) {
    const auto steps = FindUnequalSteps(results.evidence(), results.comparison(position));
    if (!steps || steps->stopped_early) continue;
    const auto fewest = static_cast<double>(steps->shortest.fewest_steps);
    const auto most = static_cast<double>(steps->longest.most_steps);
    const std::vector<int> cells{steps->shortest.cell, steps->longest.cell};
    cases.Add({absl::StrCat(cells[0]), most / (fewest + 1), cells, {position}}, [&] {
      return Account{
          DescribeSteps(*steps, [&](int cell) { return results.Name(cell); }),
          steps->is_stale
              ? "Print the metric after the last step, in a mapping on standard output."
              : results.Remedy(
                    "Look for a crash in `fairsweep logs`: a pipe hides its exit status. If the "
                    "program stops early on purpose, write `result: best`. If programs count "
                    "in different units or not at all, have them print the same `step`.",
                    "Compare the runs at one step, or train the short ones to the end, and "
                    "import again."),
          {{"fewest_steps", fewest}, {"most_steps", most}}};
    });
  }
  cases.Report(findings);
}

void CheckPastTheirBest(const Results& results, Findings& findings) {
  Cases cases("past-its-best", "Curves were better before their last point, which is what counts");
  for (int position = 0; position < results.comparison_count(); ++position) {
    if (!results.IsConclusive(position)) continue;
    for (const PastItsBest& past :
         FindPastTheirBest(results.evidence(), results.comparison(position))) {
      const double slip = std::abs(past.last_value - past.best_value);
      cases.Add({absl::StrCat(past.cell), slip, {past.cell}, {position}}, [&] {
        return Account{
            absl::StrFormat("%s ends at %s, and had %s at step %d", results.Name(past.cell),
                            Figure(past.last_value), Figure(past.best_value), past.best_step),
            results.Remedy("If you would keep the best checkpoint, write `result: best`.",
                           "If you would keep the best checkpoint, import each run's best point."),
            {{"best", past.best_value},
             {"last", past.last_value},
             {"best_step", static_cast<double>(past.best_step)}}};
      });
    }
  }
  cases.Report(findings);
}

void CheckReplacedResults(const Results& results, Findings& findings) {
  Cases cases(
      "replaced-results",
      "Results were replaced by reruns, and the p-values do not pay for that second chance");
  for (const v1::Cell& each : results.cells()) {
    const int cell = each.index();
    const int replaced = results.summary(cell).replaced_count();
    const int seeds = results.summary(cell).run_counts().total();
    if (replaced == 0) continue;
    cases.Add({absl::StrCat(cell), 1.0 * replaced / seeds, {cell}, results.ComparisonsOf(cell)},
              [&] {
                return Account{
                    absl::StrFormat("%d of %s in %s", replaced, results.Replicates(seeds),
                                    results.Name(cell)),
                    absl::StrFormat(
                        "Say why they were replaced; `fairsweep runs %s` has both values. To be "
                        "sure, %s.",
                        results.sweep().id(),
                        IsTuned(results.spec()) ? "tune again with another `seed` under `tuning`"
                                                : "train fresh `seeds` for every cell"),
                    {{"replaced", replaced}, {"seeds", seeds}}};
              });
  }
  cases.Report(findings);
}

void CheckMixedCode(const Results& results, Findings& findings) {
  Cases cases("mixed-code", "Results count that other code or surroundings made");
  for (const v1::Cell& each : results.cells()) {
    const int cell = each.index();
    const int seeds = results.summary(cell).run_counts().total();
    int unlike = 0;
    std::set<std::string> changes;
    for (const auto& [change, count] : results.summary(cell).unlike_counts()) {
      unlike += count;
      changes.insert(change);
    }
    if (unlike == 0) continue;
    cases.Add({absl::StrCat(cell), 1.0 * unlike / seeds, {cell}, results.ComparisonsOf(cell)}, [&] {
      return Account{
          absl::StrFormat("%s in %s, where this differs: %s",
                          IsTuned(results.spec())
                              ? Plural(unlike, "run")
                              : absl::StrCat(unlike, " of ", Plural(seeds, "seed")),
                          results.Name(cell), *changes.begin()),
          results.Remedy("Submit the sweep again without `--reuse`, which trains them anew.",
                         "Train them with one version of the code, and import again."),
          {{"unlike", unlike}, {"seeds", seeds}}};
    });
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
