#pragma once

#include <string>

#include "fairsweep/v1/cli.pb.h"

namespace fairsweep {

// One row for each run, or for a cell that has only summaries, as RFC 4180 has it. Numbers read
// back exactly. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string RenderCsv(const v1::SweepExport& results);

}  // namespace fairsweep
