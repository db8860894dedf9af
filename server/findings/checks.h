#pragma once

#include "server/findings/cases.h"
#include "server/findings/design.h"
#include "server/findings/results.h"

namespace fairsweep::findings {

// Each appends a finding for every cause of its code that the sweep shows. docs/findings.md gives
// the conditions. None may do more than near-linear work in the cells of all comparisons.

// seeds.cc
void CheckPlannedSeeds(const Design& design, Findings& findings);
void CheckSingleSeed(const Results& results, Findings& findings);
void CheckSpread(const Results& results, Findings& findings);

// lost_seeds.cc
void CheckLostSeeds(const Results& results, Findings& findings);
void CheckLostValues(const Results& results, Findings& findings);

// suspect_results.cc
void CheckIdenticalCells(const Results& results, Findings& findings);
void CheckSteps(const Results& results, Findings& findings);
void CheckPastTheirBest(const Results& results, Findings& findings);
void CheckReplacedResults(const Results& results, Findings& findings);
void CheckMixedCode(const Results& results, Findings& findings);

// picks.cc
void CheckPlannedCounts(const Design& design, Findings& findings);
void CheckCounts(const Results& results, Findings& findings);
void CheckPicksOnTestSet(const Design& design, Findings& findings);

// absent_baselines.cc
void CheckAbsentBaselines(const Design& design, Findings& findings);

// baselines.cc
void CheckBaselineShape(const Results& results, Findings& findings);
void CheckSingleBaseline(const Results& results, Findings& findings);

// ranks.cc
void CheckRankReversal(const Results& results, Findings& findings);

// untuned_rates.cc
void CheckRateTuning(const Design& design, Findings& findings);

// learning_rates.cc
void CheckRateBrackets(const Results& results, Findings& findings);
void CheckRateReversal(const Results& results, Findings& findings);

// sizes.cc
void CheckParameterCounts(const Design& design, Findings& findings);
void CheckQuantizationCoverage(const Design& design, Findings& findings);
void CheckPinnedWidth(const Design& design, Findings& findings);
void CheckEmbeddingShare(const Design& design, Findings& findings);

// hardware.cc
void CheckWallClock(const Results& results, Findings& findings);
void CheckMixedHardware(const Results& results, Findings& findings);

// chance.cc
void CheckChance(const Results& results, Findings& findings);

}  // namespace fairsweep::findings
