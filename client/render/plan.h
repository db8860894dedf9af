#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// A sweep's sizes and data in words, for the plan and for reports.

// The title of a column of parameter counts: "actual" beside an axis of tiers, which has the name.
std::string_view CountTitle(std::span<const std::string> axes);

// What the size solver chose, in the order of the family's options.
std::vector<std::pair<std::string, int64_t>> SolvedOptions(const v1::Cell& cell);

// "bytes", or "wordpiece, with a vocabulary of 30,522".
std::string DescribeTokenizer(const v1::Data& data);

// "10% and 20%".
std::string DescribeCorruption(const v1::Classification& task);

// The cells of a sweep, what training them would take, and the findings that need no results.
std::string RenderPlan(const v1::SweepSpec& spec, const v1::PlanSweepResponse& plan);

// "12 runs (9 to train, 3 reused)".
std::string DescribeWork(int run_count, int reused_run_count);

// "Shipping 2 files (3 KB): model.py and train.py.", the largest first. Empty if there are none.
std::string DescribeShipped(const v1::SweepSpec& spec);

}  // namespace fairsweep
