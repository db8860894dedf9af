#pragma once

#include <cmath>
#include <string_view>

#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// What a metric's name and value tell. Sweep files, imports and Python all go by these.

// Which way of the metric is better, whatever its prefixes, suffixes and letter case. Unspecified
// if its name does not tell, or leaves room for doubt, as "accuracy_drop" does.
v1::Goal NaturalGoal(std::string_view metric);

// Logarithms for a loss, an error or a time, and points for an accuracy or its like. Unspecified
// for all else, such as a reward, whose tasks may have any units.
v1::ScaleKind NaturalScale(std::string_view metric);

// Whether its name says that it was measured on a test set.
bool IsOnTestSet(std::string_view metric);

// A value beyond this is what is left of an overflow, and counts as diverged. The SQL function
// state_for has the same bound.
inline bool IsOrdinary(double value) { return std::abs(value) < 1e30; }

}  // namespace fairsweep
