#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/architectures/family.h"
#include "common/architectures/manifest.h"

namespace fairsweep {

// What the classifiers have in common: BERT's encoder, but for how a block mixes positions.

OptionSpec DropoutOption();

// `add_mixer` is given each block's prefix.
Manifest EncoderManifest(
    const Options& options, const DataShape& data,
    const std::function<void(ManifestBuilder& builder, const std::string& block)>& add_mixer);

// What `decoder` and `hypersurface` have in common: looped blocks under a tied head.

// The shared options, with `own` among them.
std::vector<OptionSpec> LoopedOptions(int64_t min_loops, int64_t default_loops,
                                      const std::vector<OptionSpec>& own);

// The blocks' matrices start at `gain` times the scale that `init` gives them. `extend_block` is
// given each block's prefix, and may be empty.
Manifest LoopedManifest(
    const Options& options, const DataShape& data, double gain,
    const std::function<void(ManifestBuilder& builder, const std::string& block)>& extend_block);

}  // namespace fairsweep
