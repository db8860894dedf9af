#pragma once

#include <vector>

#include "common/process/process.h"

namespace fairsweep {

// From now on an orphan stays a descendant of this process, where it can be found.
void AdoptOrphans();

// The living processes that this one started, directly or not.
std::vector<ProcessEntry> Descendants();

}  // namespace fairsweep
