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

void CheckSpread(const Results& results, Findings& findings) {
  Cases cases("no-spread",
              "All seeds of a cell gave one value, so the seed may not reach training");
  for (const v1::Cell& each : results.cells()) {
    const int cell = each.index();
    const Entrant& entrant = results.entrant(cell);
    const int seeds = entrant.sample.n;
    if (seeds < 2 || entrant.sample.sd > 0 || !results.HasEnded(cell)) continue;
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
