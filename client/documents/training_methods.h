#pragma once

#include <string>

#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The sentences of the methods paragraph on the data, the recipe and the user's own programs, each
// with a space after it.
std::string DescribeTraining(const v1::SweepSpec& spec);

}  // namespace fairsweep
