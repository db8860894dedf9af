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
    "single-seed",
    "near-chance",
    "no-spread",
    "baseline-shape",
    "lr-reversal",
    "rank-reversal",
    "unequal-seeds",
    "incomplete",
    "parameter-mismatch",
    "lr-untuned",
    "lr-unbracketed",
    "single-baseline",
    "pinned-width",
    "embedding-dominated",
    "quantization-coverage",
    "mixed-hardware",
    "wall-clock",
});

Findings Ordered(Findings found) {
  std::ranges::stable_sort(found, {}, [](const v1::Finding& finding) {
    return std::ranges::find(kCodesByGravity, finding.code());
  });
  return found;
}

void CheckDesign(const Design& design, Findings& found) {
  for (const auto check : {CheckAbsentBaselines, CheckParameterCounts, CheckRateTuning,
                           CheckPinnedWidth, CheckEmbeddingShare, CheckQuantizationCoverage}) {
    check(design, found);
  }
}

// Those that any metric's verdicts need, each in that metric's figures.
void CheckVerdicts(const Results& results, Findings& found) {
  for (const auto check :
       {CheckBaselineShape, CheckRateReversal, CheckRankReversal, CheckUnequalSeeds,
        CheckRateBrackets, CheckSingleBaseline, CheckWallClock}) {
    check(results, found);
  }
}

void CheckResults(const Results& results, Findings& found) {
  for (const auto check :
       {CheckSingleSeed, CheckChance, CheckSpread, CheckLostSeeds, CheckMixedHardware}) {
    check(results, found);
  }
  CheckVerdicts(results, found);
}

void CheckOwnMetric(const Results& results, Findings& found) {
  Findings own;
  CheckLostValues(results, own);
  CheckVerdicts(results, own);
  for (v1::Finding& finding : own) {
    std::string& message = *finding.mutable_message();
    message.front() = absl::ascii_tolower(message.front());
    message.insert(0, absl::StrCat("In ", results.judging().metric(), ", "));
    found.push_back(std::move(finding));
  }
}

}  // namespace
}  // namespace findings

std::vector<v1::Finding> DiagnosePlan(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                                      std::span<const Comparison> comparisons) {
  const findings::Design design(spec, cells, comparisons, /*imported=*/false);
  findings::Findings found;
  findings::CheckPlannedSeeds(design, found);
  findings::CheckDesign(design, found);
  return findings::Ordered(std::move(found));
}

std::vector<v1::Finding> DiagnoseResults(const Evidence& evidence,
                                         std::span<const Comparison> comparisons,
                                         const v1::GetReportResponse& report) {
  const findings::Results results(evidence, comparisons, report);
  findings::Findings found;
  findings::CheckResults(results, found);
  std::set<findings::OwnMetric> checked;
  for (const Comparison& comparison : comparisons) {
    const findings::OwnMetric metric = findings::OwnMetricOf(evidence.spec, comparison);
    if (!metric || !checked.insert(metric).second) continue;
    findings::CheckOwnMetric({evidence, comparisons, report, comparison}, found);
  }
  findings::CheckDesign(results, found);
  return findings::Ordered(std::move(found));
}

}  // namespace fairsweep
