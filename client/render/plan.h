#pragma once

#include <string>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// The cells of a sweep, what training them would take, and the findings that need no results.
std::string RenderPlan(const v1::SweepSpec& spec, const v1::PlanSweepResponse& plan);

// "12 runs (9 to train, 3 reused)".
std::string DescribeWork(int run_count, int reused_run_count);

// "Shipping 2 files (3 KB): model.py and train.py.", the largest first. Empty if there are none.
std::string DescribeShipped(const v1::SweepSpec& spec);

}  // namespace fairsweep
