#pragma once

#include <cstdint>
#include <type_traits>

#include "server/findings/cases.h"
#include "server/findings/design.h"
#include "server/findings/results.h"

namespace fairsweep::findings {

// When a check runs. Those up to kAlways need no results.
enum class When : uint8_t {
  kPlanning,
  kAlways,
  kSweepsMetric,
  // Once for each way that verdicts are judged and picked, or only for those beside the sweep's.
  kEachMetric,
  kOtherMetrics,
  // Once for each metric that picks cells.
  kEachPick,
};

template <When kWhen>
using InputOf = std::conditional_t<(kWhen <= When::kAlways), Design, Results>;

// Each appends a finding for every cause of its code that the sweep shows.
// docs/reference/findings.md gives the conditions. None may do more than near-linear work in the
// cells of all comparisons.
//
// Reports have them in this order: first what leaves no conclusion standing, then what can overturn
// one, then what narrows one.
#define FAIRSWEEP_CHECKS(X)              \
  X(CheckMixedCode, kSweepsMetric)       \
  X(CheckPlannedSeeds, kPlanning)        \
  X(CheckSingleSeed, kSweepsMetric)      \
  X(CheckChance, kSweepsMetric)          \
  X(CheckSpread, kSweepsMetric)          \
  X(CheckIdenticalCells, kSweepsMetric)  \
  X(CheckIdenticalTrials, kSweepsMetric) \
  X(CheckSteps, kSweepsMetric)           \
  X(CheckReplacedResults, kSweepsMetric) \
  X(CheckPicksOnTestSet, kAlways)        \
  X(CheckTasks, kSweepsMetric)           \
  X(CheckPastTheirBest, kSweepsMetric)   \
  X(CheckBaselineShape, kEachMetric)     \
  X(CheckRateReversal, kEachMetric)      \
  X(CheckRankReversal, kEachMetric)      \
  X(CheckLostSeeds, kSweepsMetric)       \
  X(CheckLostValues, kOtherMetrics)      \
  X(CheckAbsentBaselines, kAlways)       \
  X(CheckParameterCounts, kAlways)       \
  X(CheckHalving, kSweepsMetric)         \
  X(CheckFailedTrials, kSweepsMetric)    \
  X(CheckUnderTuned, kEachMetric)        \
  X(CheckRangeEdges, kSweepsMetric)      \
  X(CheckFreeSizes, kAlways)             \
  X(CheckRateTuning, kAlways)            \
  X(CheckPlannedCounts, kPlanning)       \
  X(CheckCounts, kSweepsMetric)          \
  X(CheckRateBrackets, kEachPick)        \
  X(CheckSingleBaseline, kEachMetric)    \
  X(CheckPinnedWidth, kAlways)           \
  X(CheckEmbeddingShare, kAlways)        \
  X(CheckQuantizationCoverage, kAlways)  \
  X(CheckMixedHardware, kSweepsMetric)   \
  X(CheckWallClock, kEachMetric)

#define FAIRSWEEP_DECLARE_CHECK(Name, when) void Name(const InputOf<When::when>&, Findings&);
FAIRSWEEP_CHECKS(FAIRSWEEP_DECLARE_CHECK)
#undef FAIRSWEEP_DECLARE_CHECK

}  // namespace fairsweep::findings
