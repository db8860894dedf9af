#pragma once

#include <functional>
#include <vector>

#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// A cell's values, seed by seed. NaN stands for a diverged seed, infinity for a failed one, and
// minus infinity for one that is queued.
using Values = std::vector<double>;

// The verdicts on a sweep whose cells came out like this.
std::vector<v1::Verdict> JudgeTable(const v1::SweepSpec& spec,
                                    const std::function<Values(const v1::Cell&)>& values);

// The one verdict on routed models c0, c1, ... against transformers b0, b1, ...
v1::Verdict JudgeSides(const std::vector<Values>& candidates, const std::vector<Values>& baselines,
                       const v1::Judging& judging = {});

}  // namespace fairsweep
