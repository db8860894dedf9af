#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// A verdict for each comparison, by the rules in docs/verdicts.md. A pure function. `cells` and
// `summaries` are in index order, and `judging` has its defaults filled in.
std::vector<v1::Verdict> Judge(std::span<const Comparison> comparisons,
                               std::span<const v1::Cell> cells,
                               std::span<const v1::CellSummary> summaries,
                               std::span<const std::string> axis_names, const v1::Judging& judging);

}  // namespace fairsweep
