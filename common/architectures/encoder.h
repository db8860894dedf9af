// What the classifiers have in common: BERT's encoder, but for how a block mixes positions.
#pragma once

#include <functional>
#include <string>

#include "common/architectures/family.h"
#include "common/architectures/parts.h"

namespace fairsweep {

OptionSpec DropoutOption();

// `add_mixer` is given each block's prefix.
Manifest EncoderManifest(
    const Options& options, const DataShape& data,
    const std::function<void(ManifestBuilder& builder, const std::string& block)>& add_mixer);

}  // namespace fairsweep
