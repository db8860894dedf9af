#pragma once

#include <span>
#include <vector>

#include "common/planning/comparison.h"
#include "fairsweep/v1/report.pb.h"
#include "server/verdicts/evidence.h"

namespace fairsweep {

// A verdict for each comparison, by the rules in docs/verdicts.md. A pure function.
std::vector<v1::Verdict> Judge(const Evidence& evidence, std::span<const Comparison> comparisons);

}  // namespace fairsweep
