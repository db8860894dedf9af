#include <algorithm>
#include <ranges>
#include <set>

#include "absl/strings/str_cat.h"
#include "client/documents/documents.h"
#include "client/render/words.h"
#include "common/base/text.h"
#include "common/planning/rounds.h"
#include "common/planning/selector.h"

namespace fairsweep {
namespace {

// "lr (log-uniform from 1e-5 to 0.1)".
std::string RangeInWords(const v1::Range& range) {
  std::vector<std::string> values;
  for (const double number : ExtremesOf(range)) values.push_back(TextOfNumber(range, number));
  if (IsChoice(range)) return absl::StrCat(range.name(), " (among ", ListOf(values), ")");
  return absl::StrCat(range.name(), " (", IsLogarithmic(range) ? "log-uniform" : "uniform",
                      IsWhole(range) ? " whole numbers" : "", " from ", values[0], " to ",
                      values[1], ")");
}

std::string SearchSpaces(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep) {
  constexpr size_t kMostTold = 12;
  std::vector<std::string> spaces;
  std::set<std::string> seen;
  for (const v1::Cell& cell : sweep.cells()) {
    std::vector<std::string> ranges;
    for (const v1::Range& range : cell.ranges()) ranges.push_back(RangeInWords(range));
    int trials = 0;
    for (const v1::RoundSummary& round : report.cells(cell.index()).rounds()) {
      if (round.trial() > 0) trials = std::max(trials, round.trial_counts().total());
    }
    const std::string space =
        absl::StrCat("for ", cell.axes().at(kArchitectureAxis), ", ",
                     ranges.empty() ? "nothing" : InProse(ranges),
                     trials > 1 && trials < sweep.spec().tuning().trials()
                         ? absl::StrCat(", which make only ", trials, " points")
                         : "");
    if (seen.insert(space).second) spaces.push_back(space);
  }
  return absl::StrCat("We tuned: ", FirstFew(spaces, kMostTold, "; "), ". ");
}

}  // namespace

std::string DescribeTuning(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep) {
  const v1::Tuning& tuning = report.tuning();
  const v1::RunCounts& runs = report.sweep().run_counts();
  std::string text =
      absl::StrCat(SearchSpaces(report, sweep),
                   "The whole tuning was repeated in independent rounds, so that its luck counts "
                   "as noise. In a round, each cell got ",
                   Plural(tuning.trials(), "trial"), " with one training seed, ",
                   tuning.sampler() == v1::SAMPLER_TPE
                       ? absl::StrCat("drawn by a tree-structured Parzen estimator in batches of ",
                                      BatchSize(tuning), ", the first from a Latin hypercube")
                       : "drawn from a Latin hypercube",
                   " that the sides of a comparison shared. ");
  if (runs.pruned() > 0) {
    text +=
        "Trials followed the full schedule under successive halving: the best third went on from a "
        "ninth of the steps, and the best third of those from a third of the steps to the end. ";
  }
  const auto [fewest, most] =
      std::ranges::minmax(report.cells() | std::views::transform(&v1::CellSummary::rounds_size));
  absl::StrAppend(
      &text, "The best trial's configuration was trained again with ",
      Plural(tuning.seeds(), "fresh seed"), ", whose mean was the round's score. Cells had ",
      fewest == most ? "" : absl::StrCat(fewest, " to "), Plural(most, "round"), " each");
  if (tuning.rounds().max() > tuning.rounds().min()) {
    absl::StrAppend(&text, " (", tuning.rounds().min(), " to start with, and up to ",
                    tuning.rounds().max(), " while a comparison was undecided)");
  }
  return absl::StrCat(text, ", ", Plural(runs.total(), "run"), " in total (", DescribeCounts(runs),
                      "). ");
}

}  // namespace fairsweep
