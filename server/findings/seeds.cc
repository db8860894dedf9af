#include "common/planning/seeds.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/planning/rounds.h"
#include "common/planning/tuning.h"
#include "common/rpc/protocol.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"
#include "server/verdicts/paired_rounds.h"
#include "server/verdicts/statistics.h"

namespace fairsweep::findings {
namespace {

const char* AskForMore(const Design& design) {
  return IsTuned(design.spec()) ? "Write `tuning: {rounds: {min: 3, max: 8}}`."
                                : "Write `seeds: {min: 3, max: 8}`.";
}

// `remedy` is asked only about the cells that are told.
void ReportSingleSeeds(const Design& design, const std::vector<int>& cells,
                       absl::FunctionRef<std::string(int)> remedy, Findings& findings) {
  const bool all = cells.size() == design.compared_cells().size();
  Cases cases("single-seed",
              absl::StrCat(all ? "Every compared cell has" : "Some compared cells have",
                           IsTuned(design.spec())
                               ? " one round, so a gap cannot be told from the luck of tuning"
                               : " one seed, so a gap cannot be told from seed noise"));
  for (const int cell : cells) {
    cases.Add({absl::StrCat(cell), 0, {cell}, design.ComparisonsOf(cell)},
              [&] { return Account{design.Name(cell), remedy(cell), {{"seeds", 1}}}; });
  }
  cases.Report(findings);
}

bool HasHigherRate(const v1::Cell& cell, const v1::Cell& other) {
  return std::ranges::any_of(cell.axes(), [&](const auto& entry) {
    const std::optional<double> theirs = RateOf(other, entry.first);
    return IsRateName(entry.first) && theirs && RateOf(cell, entry.first) > theirs;
  });
}

// Marks the diverged cells that are both beyond and behind their group's best rate. Divergence
// there is what a search of the rates looks for, and takes nothing from a verdict.
std::vector<bool> BeyondTheBestRate(const Results& results) {
  std::vector<bool> beyond(results.cells().size());
  for (const std::vector<int>& group : results.tuning_groups()) {
    const int best = results.BestOf(group);
    const CellStats& leader = results.stats(best);
    if (leader.diverged || leader.sample.n == 0) continue;
    for (const int cell : group) {
      const Sample& sample = results.stats(cell).sample;
      beyond[cell] = results.stats(cell).diverged &&
                     HasHigherRate(results.cell(cell), results.cell(best)) &&
                     (sample.n == 0 || sample.mean > leader.sample.mean);
    }
  }
  return beyond;
}

// The number of seeds that most compared cells have, or 0 if no number has a majority.
int UsualSeedCount(const Results& results) {
  std::map<int, size_t> cells_with;
  for (const int cell : results.compared_cells()) {
    const int total = results.summary(cell).run_counts().total();
    if (2 * ++cells_with[total] > results.compared_cells().size()) return total;
  }
  return 0;
}

// One way to be without a seed's result.
struct Fate {
  // The name of its figure, and what a message says of such seeds.
  std::string name;
  std::string headline;
  std::string remedy;
};

struct Loss {
  int lost;
  int total;
};

void ReportFate(const Results& results, const Fate& fate,
                absl::FunctionRef<Loss(int, const v1::RunCounts&)> count, Findings& findings) {
  Cases cases("incomplete", fate.headline);
  for (const v1::Cell& each : results.cells()) {
    const int cell = each.index();
    const Loss loss = count(cell, results.summary(cell).run_counts());
    if (loss.lost <= 0) continue;
    const double share = 1.0 * loss.lost / loss.total;
    cases.Add({absl::StrCat(cell), share, {cell}, results.ComparisonsOf(cell)}, [&] {
      return Account{absl::StrFormat("%d of %s in %s", loss.lost, results.Replicates(loss.total),
                                     results.Name(cell)),
                     fate.remedy,
                     {{fate.name, loss.lost}, {"seeds", loss.total}}};
    });
  }
  cases.Report(findings);
}

}  // namespace

void CheckPlannedSeeds(const Design& design, Findings& findings) {
  const v1::Seeds& seeds = design.spec().seeds();
  if (seeds.count() == 1 || seeds.list().values_size() == 1 ||
      design.spec().tuning().rounds().max() == 1) {
    ReportSingleSeeds(
        design, design.compared_cells(), [&](int) { return AskForMore(design); }, findings);
  }
}

void CheckSingleSeed(const Results& results, Findings& findings) {
  if (results.may_grow() && LooksOf(results.spec()).size() > 1) return;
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
            ? AskForMore(results)
            : "Make up the seeds that failed or were cancelled, with `fairsweep rerun`.",
        "Train each cell with three seeds or more, and import a row for each run, with `--seed` "
        "naming the column of seeds.");
  };
  ReportSingleSeeds(results, cells, remedy, findings);
}

void CheckSpread(const Results& results, Findings& findings) {
  Cases cases("no-spread",
              "All seeds of a cell gave one value, so the seed may not reach training");
  for (const v1::Cell& each : results.cells()) {
    const int cell = each.index();
    const CellStats& stats = results.stats(cell);
    const int seeds = stats.sample.n;
    const bool is_tuned = IsTuned(results.spec());
    if (seeds < 2 || !results.HasEnded(cell) ||
        (stats.sample.sd > 0 && (!is_tuned || !IgnoresSeeds(results.evidence(), cell)))) {
      continue;
    }
    cases.Add({absl::StrCat(cell), 1.0 * seeds, {cell}, results.VerdictsOn(cell)}, [&] {
      const double value = results.summary(cell).mean();
      const char* remedy =
          !results.IsBuiltIn(cell)
              ? "Pass `{seed}` in the `command`, and seed the weights and the order of the data "
                "with it."
              : "The built-in trainer is seeded, so the model has probably collapsed to one "
                "answer: try other values of `lr`, or a larger `budget`.";
      return Account{
          is_tuned ? absl::StrCat("each pick of ", results.Name(cell))
                   : absl::StrFormat("%s gave %s with all %s", results.Name(cell), Figure(value),
                                     results.Replicates(seeds)),
          results.Remedy(remedy,
                         "Check that the rows are not copies of one run, and that the seed sets "
                         "the weights and the order of the data; then train and import again."),
          {{"seeds", seeds}, {"value", value}}};
    });
  }
  cases.Report(findings);
}

void CheckLostSeeds(const Results& results, Findings& findings) {
  const std::string& id = results.sweep().id();
  const std::string train_again = "Train those seeds to the end, and import again.";

  const std::vector<bool> beyond = BeyondTheBestRate(results);
  ReportFate(
      results,
      {"diverged", "Seeds diverged, so their cells cannot win and the means flatter them",
       results.Remedy(
           absl::StrCat(IsTuned(results.spec()) ? "Lower the top of the range of `lr`"
                                                : "Add a lower `lr` to `grid`",
                        ", or steady the training with a longer `warmup` or a smaller `clip`."),
           "Train those cells at a lower learning rate too, and import again.")},
      [&](int cell, const v1::RunCounts& runs) {
        return Loss{beyond[cell] ? 0 : runs.diverged(), runs.total()};
      },
      findings);

  ReportFate(
      results,
      {"failed", "Runs failed, and the verdicts go without them",
       results.Remedy(
           absl::StrFormat("See why with `fairsweep runs %s --state failed`, then run "
                           "`fairsweep rerun %s --failed`, or after an edit the sweep file.",
                           id, id),
           train_again)},
      [](int, const v1::RunCounts& runs) { return Loss{runs.failed(), runs.total()}; }, findings);

  ReportFate(
      results,
      {"cancelled", "Runs were cancelled, and the verdicts go without them",
       results.Remedy(absl::StrFormat("Run `fairsweep rerun %s --state cancelled`.", id),
                      train_again)},
      [](int, const v1::RunCounts& runs) { return Loss{runs.cancelled(), runs.total()}; },
      findings);

  const bool is_paused = results.sweep().state() == v1::SWEEP_STATE_PAUSED;
  ReportFate(
      results,
      {"unfinished", "Runs have not finished, so the verdicts may change",
       results.Remedy(is_paused ? absl::StrFormat("Run `fairsweep resume %s`.", id)
                                : absl::StrFormat("Wait for them: `fairsweep watch %s`.", id),
                      train_again)},
      [](int, const v1::RunCounts& runs) { return Loss{Outstanding(runs), runs.total()}; },
      findings);

  // A sweep of our own has a run for every seed, and under a range the counts differ by design.
  if (!results.imported() || !LooksOf(results.spec()).empty()) return;
  const int usual = UsualSeedCount(results);
  ReportFate(
      results, {"missing", "Seeds that most cells have are missing from the table", train_again},
      [&](int, const v1::RunCounts& runs) { return Loss{usual - runs.total(), usual}; }, findings);
}

void CheckLostValues(const Results& results, Findings& findings) {
  Cases cases("incomplete", "Runs that succeeded gave no finite value");
  for (const int cell : results.compared_cells()) {
    const int seeds = results.summary(cell).run_counts().succeeded();
    const int lost = seeds - results.CountsOf(cell).succeeded();
    if (lost <= 0) continue;
    std::vector<int> verdicts = results.VerdictsOn(cell);
    if (verdicts.empty()) continue;
    cases.Add({absl::StrCat(cell), 1.0 * lost / seeds, {cell}, std::move(verdicts)}, [&] {
      return Account{
          absl::StrFormat("%d of %s in %s", lost, results.Replicates(seeds), results.Name(cell)),
          results.Remedy("Have every run print that metric, or check its name in the claim.",
                         "Fill in that column for every finished run, and import again."),
          {{"missing", lost}, {"seeds", seeds}}};
    });
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
