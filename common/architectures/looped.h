// What `decoder` and `hypersurface` have in common: looped blocks under a tied head.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/architectures/family.h"
#include "common/architectures/parts.h"

namespace fairsweep {

// The shared options, with `own` among them.
std::vector<OptionSpec> LoopedOptions(int64_t min_loops, int64_t default_loops,
                                      const std::vector<OptionSpec>& own);

// The blocks' matrices start at `gain` times the scale that `init` gives them. `extend_block` is
// given each block's prefix, and may be empty.
Manifest LoopedManifest(
    const Options& options, const DataShape& data, double gain,
    const std::function<void(ManifestBuilder& builder, const std::string& block)>& extend_block);

}  // namespace fairsweep
