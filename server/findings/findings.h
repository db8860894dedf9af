#pragma once

#include <span>
#include <vector>

#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// The weaknesses of a sweep's design, as docs/reference/findings.md lists them. Pure functions.

// Those that show before anything is trained.
std::vector<v1::Finding> DiagnosePlan(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                                      std::span<const Comparison> comparisons);

// All of them. `report` has its sweep, cells and verdicts, the last in the order of `comparisons`.
std::vector<v1::Finding> DiagnoseResults(const Evidence& evidence,
                                         std::span<const Comparison> comparisons,
                                         const v1::GetReportResponse& report);

}  // namespace fairsweep
