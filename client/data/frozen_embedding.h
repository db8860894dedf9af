#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "client/data/staging.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::data {

// GPT-2's token embedding as 32-bit floats, from a safetensors file or from a folder that holds
// model.safetensors. The other tensors are not read. Errors name the file.
absl::StatusOr<v1::FrozenEmbedding> StageFrozenEmbedding(const std::filesystem::path& place,
                                                         Staging& staging);

}  // namespace fairsweep::data
