#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::bench {

double SecondsOf(absl::FunctionRef<void()> work);

double Median(std::vector<double> values);

// Their median and range.
std::string Spread(const std::vector<double>& ratios);

// The most memory that a process has had resident.
double PeakMegabytes(pid_t process);

// A sweep of `cells` learning rates, which shares no run with any that this has returned before.
v1::SweepSpec FreshSpec(int cells, int seeds);

// Prints one line of results, with its target if it has one, and returns `is_met`.
bool Show(std::string_view what, std::string_view figures, std::string_view target, bool is_met);

}  // namespace fairsweep::bench
