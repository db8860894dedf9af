// A sweep's sizes and data in words, for the plan and for reports.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The title of a column of parameter counts: "actual" beside an axis of tiers, which has the name.
std::string_view CountTitle(std::span<const std::string> axes);

// What the size solver chose, in the order of the family's options.
std::vector<std::pair<std::string, int64_t>> SolvedOptions(const v1::Cell& cell);

// "bytes", or "wordpiece, with a vocabulary of 30,522".
std::string DescribeTokenizer(const v1::Data& data);

// "10% and 20%".
std::string DescribeCorruption(const v1::Classification& task);

}  // namespace fairsweep
