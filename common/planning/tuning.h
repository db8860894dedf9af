#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fairsweep/v1/sweep.pb.h"

namespace fairsweep {

// The axes on which each side of a comparison competes at its best. Imported results and users'
// commands often call the first by the last name.
inline const std::array<std::string, 3> kTuningAxes{"lr", "stage2_lr", "learning_rate"};

bool IsTuningAxis(const std::string& axis);

// Unset if the axis does not apply to the cell, or its value there is not a positive number.
std::optional<double> RateOf(const v1::Cell& cell, const std::string& axis);

// The indexes of the cells, in groups that differ on tuning axes alone: one architecture in one
// setting at each of its rates. Groups and their members are in the order of the cells.
std::vector<std::vector<int>> TuningGroups(std::span<const v1::Cell> cells);

}  // namespace fairsweep
