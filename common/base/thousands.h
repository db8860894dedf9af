#pragma once

#include <cstdint>
#include <string>

namespace fairsweep {

// "61,880".
std::string FormatThousands(int64_t count);

}  // namespace fairsweep
