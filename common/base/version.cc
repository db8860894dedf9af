#include "common/base/version.h"

namespace fairsweep {

std::string_view Version() { return FAIRSWEEP_VERSION; }

}  // namespace fairsweep
