// What the hardware calls itself. Where it does not say, these fall back to a generic name.
#pragma once

#include <string>

namespace fairsweep::trainer {

std::string CpuName();
std::string GpuName(int index);

}  // namespace fairsweep::trainer
