#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/architectures/conventions.h"
#include "common/planning/data.h"
#include "common/rpc/protocol.h"
#include "common/wording/cells.h"
#include "server/findings/checks.h"

namespace fairsweep::findings {
namespace {

// Standard errors on either side of a 95% interval.
constexpr double kIntervalWidth = 1.96;

// The cell's mean on each of its accuracies, clean and corrupted.
std::map<std::string, double> Accuracies(const Results& results, int cell,
                                         const HeldOutSplit& split) {
  const auto is_accuracy = [&](const std::string& metric) {
    return metric == split.Name(kAccuracy) ||
           metric.starts_with(split.Name(kCorruptedAccuracyPrefix));
  };
  std::map<std::string, double> accuracies;
  const v1::CellSummary& summary = results.summary(cell);
  for (const auto& [metric, values] : summary.metrics()) {
    if (is_accuracy(metric)) accuracies[metric] = values.mean();
  }
  if (const std::string& own = results.judging().metric(); is_accuracy(own)) {
    accuracies[own] = summary.mean();
  }
  return accuracies;
}

void CheckChanceOn(const v1::Data& data, const HeldOutSplit& split, const Results& results,
                   Findings& findings) {
  const double majority = split.majority_share;
  const int64_t examples = split.examples;
  if (majority <= 0 || examples <= 0) return;
  // Every seed is scored on the same examples, so more seeds do not shrink this.
  const double error =
      kIntervalWidth * std::sqrt(majority * (1 - majority) / static_cast<double>(examples));

  Cases cases("near-chance",
              absl::StrFormat("Accuracy is no better than always guessing the most common label, "
                              "which scores %s, give or take %.1f points on %d examples",
                              Percent(majority), 100 * error, examples));
  for (const std::vector<int>& group : results.tuning_groups()) {
    // A model may well learn nothing at a bad rate. What counts is its best.
    const int cell = results.BestOf(group);
    if (&DataCalled(results.spec(), ValueOn(results.cell(cell), kDatasetAxis)) != &data) continue;
    if (!results.IsRipe(group) || results.stats(cell).sample.n == 0) continue;
    for (const auto& [metric, accuracy] : Accuracies(results, cell, split)) {
      if (accuracy > majority + error) continue;
      std::vector<int> verdicts = results.VerdictsOn(cell, metric);
      const bool is_clean = metric == split.Name(kAccuracy);
      if (is_clean) {  // A model that guesses has the flattest slope of all.
        std::ranges::copy(results.VerdictsOn(cell, split.Name(kAccuracySlope)),
                          std::back_inserter(verdicts));
      }
      if (verdicts.empty() && data.has_test() && !split.is_test) continue;
      const double weight = (verdicts.empty() ? 0 : 1) - accuracy;
      cases.Add({absl::StrCat(cell, " ", metric), weight, {cell}, std::move(verdicts)}, [&] {
        return Account{
            absl::StrFormat("%s has %s %s", results.Name(cell), metric, Percent(accuracy)),
            results.Remedy(
                absl::StrCat(is_clean
                                 ? "Raise `budget` or the models' size until they learn the task"
                                 : "Take the rates at which no model beats guessing out of "
                                   "`corruption`",
                             split.is_test ? ", or give `data.test` more examples."
                                           : ", or validate on more examples."),
                "Train for longer or evaluate on more examples, and import again."),
            {{"accuracy", accuracy},
             {"majority_share", majority},
             {"sampling_error", error},
             {"examples", static_cast<double>(examples)}}};
      });
    }
  }
  cases.Report(findings);
}

}  // namespace

void CheckChance(const Results& results, Findings& findings) {
  for (const v1::Data* data : DataSetsOf(results.spec())) {
    for (const bool is_test : {true, false}) {
      CheckChanceOn(*data, {*data, is_test}, results, findings);
    }
  }
}

}  // namespace fairsweep::findings
