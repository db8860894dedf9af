#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>

#include "absl/status/statusor.h"
#include "common/planning/architecture.h"
#include "common/planning/grid.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

inline constexpr int64_t kByteVocabulary = 256;

// Checks a spec's data, and returns it with the tokenizer spelled out. Errors are SpecErrors.
absl::StatusOr<v1::Data> ResolveData(v1::Data data);

// All that decides a cell's results except the seed, as the trainer reads it. It holds steps, not
// the budget and split that led to them, so that cells which train alike share their runs.
absl::StatusOr<nlohmann::json> MakeRunConfig(const ResolvedArchitecture& architecture,
                                             const Grid& grid, const GridPoint& point,
                                             const v1::Data& data);

}  // namespace fairsweep
