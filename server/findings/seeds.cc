#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"
#include "server/verdicts/statistics.h"

namespace fairsweep::findings {
namespace {

constexpr const char* kMoreSeeds = "Write `seeds: {min: 3, max: 8}`.";

// `remedy` is asked only about the cells that are told.
void ReportSingleSeeds(const Design& design, const std::vector<int>& cells,
                       absl::FunctionRef<std::string(int)> remedy, Findings& findings) {
  const bool all = cells.size() == design.compared_cells().size();
  Cases cases("single-seed",
              absl::StrCat(all ? "Every compared cell has" : "Some compared cells have",
                           " one seed, so a gap cannot be told from seed noise"));
  for (const int cell : cells) {
    cases.Add({absl::StrCat(cell), 0, {cell}, design.ComparisonsOf(cell)},
              [&] { return Account{design.Name(cell), remedy(cell), {{"seeds", 1}}}; });
  }
  cases.Report(findings);
}

// The weakest link of a win once the pairs with unequal seeds are tested more strictly.
struct StrictTest {
  Entrant champion;
  Entrant rival;
  double adjusted_p_value = 0;
};

// Unset if the win has no such pair. Every contender is tested, since the one with the fewest seeds
// need not be the hardest rival by Welch's degrees of freedom.
std::optional<StrictTest> Retest(const Results& results, int position) {
  const v1::Verdict& verdict = results.verdict(position);
  const Comparison& comparison = results.comparison(position);
  const bool ahead = verdict.outcome() == v1::OUTCOME_BETTER;
  const auto winners =
      results.EntrantsIn(position, ahead ? comparison.candidate : comparison.baseline);
  const auto losers =
      results.EntrantsIn(position, ahead ? comparison.baseline : comparison.candidate);
  const auto has_other_count = [&](const Entrant& e) { return e.sample.n != winners[0].sample.n; };
  if (std::ranges::none_of(winners, has_other_count) &&
      std::ranges::none_of(losers, has_other_count)) {
    return std::nullopt;
  }
  const Contest contest = HoldContest(winners, losers);
  if (!contest.better.champion) return std::nullopt;
  const Entrant& champion = *contest.better.champion;

  const double correction =
      verdict.p_value() > 0 ? verdict.adjusted_p_value() / verdict.p_value() : 1;
  const double factor = 2 * static_cast<double>(winners.size()) * correction;
  const std::set<int> contenders(contest.contenders.begin(), contest.contenders.end());
  std::optional<StrictTest> weakest;
  for (const Entrant& rival : losers) {
    if (!contenders.contains(rival.cell) || rival.sample.n == champion.sample.n ||
        !WelchTest::IsPossible(champion.sample, rival.sample)) {
      continue;
    }
    const int freedom = std::min(champion.sample.n, rival.sample.n) - 1;
    const double p_value =
        std::min(1.0, factor * WelchTest(champion.sample, rival.sample).PValueBelow(freedom));
    if (!weakest || p_value > weakest->adjusted_p_value) weakest = {champion, rival, p_value};
  }
  return weakest;
}

Account TellUnequal(const Results& results, const v1::Verdict& verdict, const StrictTest& test) {
  const PairNames names = results.Names(test.champion.cell, test.rival.cell);
  const auto [fewer, more] = std::minmax(test.champion.sample.n, test.rival.sample.n);
  const int short_cell = test.rival.sample.n == fewer ? test.rival.cell : test.champion.cell;
  std::string remedy = absl::StrFormat("Give both the same seeds: write `seeds: %d`.", more);
  if (const v1::RunCounts& runs = results.summary(short_cell).run_counts(); runs.failed() > 0) {
    remedy = absl::StrFormat("Make up the failed seeds with `fairsweep rerun %s --failed`.",
                             results.sweep().id());
  } else if (runs.diverged() > 0) {
    remedy = absl::StrFormat("Write `seeds: %d`, so that enough of them finish.", 2 * more);
  }
  return {
      absl::StrFormat("%s (%d seeds) beats %s (%d seeds)%s at p = %.2g, but by the smaller "
                      "count's degrees of freedom p = %.2g",
                      names.first, test.champion.sample.n, names.second, test.rival.sample.n,
                      names.where, verdict.adjusted_p_value(), test.adjusted_p_value),
      results.Remedy(remedy, absl::StrFormat("Train %s until it has %d seeds, and import again.",
                                             results.Name(short_cell), more)),
      {{"fewer_seeds", fewer},
       {"more_seeds", more},
       {"adjusted_p_value", verdict.adjusted_p_value()},
       {"strict_p_value", test.adjusted_p_value}}};
}

}  // namespace

void CheckPlannedSeeds(const Design& design, Findings& findings) {
  const v1::Seeds& seeds = design.spec().seeds();
  if (seeds.count() == 1 || seeds.list().values_size() == 1) {
    ReportSingleSeeds(design, design.compared_cells(), [](int) { return kMoreSeeds; }, findings);
  }
}

void CheckSingleSeed(const Results& results, Findings& findings) {
  if (results.may_grow() && results.spec().seeds().has_range()) return;
  std::vector<int> cells;
  for (const int cell : results.compared_cells()) {
    const v1::RunCounts& runs = results.summary(cell).run_counts();
    // More seeds would not mend a cell that diverges; that is for `incomplete` to judge.
    const bool one_is_left =
        runs.succeeded() == 1 && runs.diverged() == 0 && results.HasEnded(cell);
    if (runs.total() == 1 || one_is_left) cells.push_back(cell);
  }
  const auto remedy = [&](int cell) {
    return results.Remedy(
        results.summary(cell).run_counts().total() == 1
            ? kMoreSeeds
            : "Make up the seeds that failed or were cancelled, with `fairsweep rerun`.",
        "Train each cell with three seeds or more, and import a row for each run, with `--seed` "
        "naming the column of seeds.");
  };
  ReportSingleSeeds(results, cells, remedy, findings);
}

void CheckUnequalSeeds(const Results& results, Findings& findings) {
  if (results.judging().rule() == v1::RULE_TWO_SIGMA) return;
  Cases cases("unequal-seeds",
              "A win rests on unequal numbers of seeds, where Welch's test is too eager");
  for (const int position : results.settled()) {
    const v1::Verdict& verdict = results.verdict(position);
    if (verdict.outcome() != v1::OUTCOME_BETTER && verdict.outcome() != v1::OUTCOME_WORSE) continue;
    const std::optional<StrictTest> test = Retest(results, position);
    if (!test || test->adjusted_p_value < results.judging().alpha()) continue;
    cases.Add({absl::StrCat(test->champion.cell, " ", test->rival.cell),
               test->adjusted_p_value,
               {test->champion.cell, test->rival.cell},
               {position}},
              [&] { return TellUnequal(results, verdict, *test); });
  }
  cases.Report(findings);
}

void CheckSpread(const Results& results, Findings& findings) {
  Cases cases("no-spread",
              "All seeds of a cell gave one value, so the seed may not reach training");
  for (const v1::Cell& each : results.cells()) {
    const int cell = each.index();
    const Entrant& entrant = results.entrant(cell);
    const int seeds = entrant.sample.n;
    if (seeds < 2 || entrant.best_score != entrant.worst_score || !results.HasEnded(cell)) continue;
    cases.Add({absl::StrCat(cell), 1.0 * seeds, {cell}, results.VerdictsOn(cell)}, [&] {
      const double value = results.summary(cell).mean();
      const char* remedy =
          !results.IsBuiltIn(cell)
              ? "Pass `{seed}` in the `command`, and seed the weights and the order of the data "
                "with it."
              : "The built-in trainer is seeded, so the model has probably collapsed to one "
                "answer: try other values of `lr`, or a larger `budget`.";
      return Account{
          absl::StrFormat("%s gave %s with all %d seeds", results.Name(cell), Figure(value), seeds),
          results.Remedy(remedy,
                         "Check that the rows are not copies of one run, and that the seed sets "
                         "the weights and the order of the data; then train and import again."),
          {{"seeds", seeds}, {"value", value}}};
    });
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
