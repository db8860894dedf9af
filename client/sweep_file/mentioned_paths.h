#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// For SweepSpec.mentioned_paths: what the scripts and configuration files that are shipped from
// `folder` spell out from / or ~/, where that is on this machine and may be data.
std::set<std::string> FindMentionedPaths(const v1::SweepSpec& spec,
                                         const std::filesystem::path& folder);

}  // namespace fairsweep
