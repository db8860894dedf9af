#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/planning/comparison.h"

namespace fairsweep {

// Cells and their differences in words, for the server's sentences and the client's tables.

// Whether its values say what they are: "ternary" and "16M" do, and "3e-3" does not.
bool NeedsNoName(const std::string& axis);

// The size of a share, without its sign: "22.6%", "less than 0.1%", "5.00e+31%".
std::string Percent(double share);

// A number of full runs: "7", "2.3", "1,250".
std::string FormatCost(double full_runs);

// A cell's values on some axes, as in "wide" or "routed lr 3e-3".
std::string DescribeCell(const v1::Cell& cell, std::span<const std::string> axes);

// Those of `axis_names` on which the cells with these indexes differ.
std::vector<std::string> VaryingAxes(std::span<const v1::Cell> cells, std::span<const int> indexes,
                                     std::span<const std::string> axis_names);

// A phrase to append, with its leading space, as in " at 16M fp32". Empty for an empty condition.
std::string DescribeCondition(const Axes& condition, std::span<const std::string> axis_names);

}  // namespace fairsweep
