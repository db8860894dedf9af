#include "server/findings/findings.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "server/findings/checks.h"

namespace fairsweep {
namespace findings {
namespace {

// First what leaves no conclusion standing, then what can overturn one, then what narrows one.
constexpr auto kCodesByGravity = std::to_array<std::string_view>({
    "mixed-code",       "single-seed",         "near-chance",
    "no-spread",        "identical-cells",     "unequal-steps",
    "replaced-results", "picked-on-test",      "past-its-best",
    "baseline-shape",   "lr-reversal",         "rank-reversal",
    "incomplete",       "parameter-mismatch",  "lr-untuned",
    "unequal-tuning",   "lr-unbracketed",      "single-baseline",
    "pinned-width",     "embedding-dominated", "quantization-coverage",
    "mixed-hardware",   "wall-clock",
});

Findings Ordered(Findings found) {
  std::ranges::stable_sort(found, {}, [](const v1::Finding& finding) {
    return std::ranges::find(kCodesByGravity, finding.code());
  });
  return found;
}

void CheckDesign(const Design& design, Findings& found) {
  for (const auto check :
       {CheckAbsentBaselines, CheckParameterCounts, CheckRateTuning, CheckPicksOnTestSet,
        CheckPinnedWidth, CheckEmbeddingShare, CheckQuantizationCoverage}) {
    check(design, found);
  }
}

// Those that any metric's verdicts need, each in that metric's figures.
void CheckVerdicts(const Results& results, Findings& found) {
  for (const auto check : {CheckBaselineShape, CheckRateReversal, CheckRankReversal,
                           CheckSingleBaseline, CheckWallClock}) {
    check(results, found);
  }
}

void CheckResults(const Results& results, Findings& found) {
  for (const auto check : {CheckSingleSeed, CheckChance, CheckSpread, CheckLostSeeds,
                           CheckMixedHardware, CheckIdenticalCells, CheckSteps, CheckPastTheirBest,
                           CheckReplacedResults, CheckMixedCode, CheckCounts, CheckRateBrackets}) {
    check(results, found);
  }
  CheckVerdicts(results, found);
}

void AddInMetric(const std::string& metric, Findings own, Findings& found) {
  for (v1::Finding& finding : own) {
    std::string& message = *finding.mutable_message();
    message.front() = absl::ascii_tolower(message.front());
    message.insert(0, absl::StrCat("In ", metric, ", "));
    found.push_back(std::move(finding));
  }
}

// For verdicts that are judged or picked on another metric than the sweep's.
void CheckOwnCriteria(const Results& results, bool is_new_pick, Findings& found) {
  Findings judged;
  CheckLostValues(results, judged);
  CheckVerdicts(results, judged);
  AddInMetric(results.criteria().judged.metric, std::move(judged), found);
  if (!is_new_pick) return;
  Findings picking;
  CheckRateBrackets(results, picking);
  AddInMetric(results.criteria().picking.metric, std::move(picking), found);
}

}  // namespace
}  // namespace findings

std::vector<v1::Finding> DiagnosePlan(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                                      std::span<const Comparison> comparisons) {
  const findings::Design design(spec, cells, comparisons, /*imported=*/false);
  findings::Findings found;
  findings::CheckPlannedSeeds(design, found);
  findings::CheckPlannedCounts(design, found);
  findings::CheckDesign(design, found);
  return findings::Ordered(std::move(found));
}

std::vector<v1::Finding> DiagnoseResults(const Evidence& evidence,
                                         std::span<const Comparison> comparisons,
                                         const v1::GetReportResponse& report) {
  const v1::Judging& judging = evidence.spec.judging();
  const Criterion sweeps{judging.metric(), judging.goal()};
  const findings::Results results(evidence, comparisons, report, {sweeps, sweeps});
  findings::Findings found;
  findings::CheckResults(results, found);
  std::set<Criteria> checked{results.criteria()};
  std::set<Criterion> picks{sweeps};
  for (const Comparison& comparison : comparisons) {
    const Criteria criteria = CriteriaOf(judging, comparison.claim);
    if (!checked.insert(criteria).second) continue;
    findings::CheckOwnCriteria({evidence, comparisons, report, criteria},
                               picks.insert(criteria.picking).second, found);
  }
  findings::CheckDesign(results, found);
  return findings::Ordered(std::move(found));
}

}  // namespace fairsweep
