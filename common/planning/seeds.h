#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// A spec's seeds, each once. Errors are SpecErrors.
absl::StatusOr<std::vector<int64_t>> ResolveSeeds(const v1::Seeds& seeds,
                                                  std::vector<std::string>& notes);

// The smallest unused seeds that bring `seeds` up to `total`.
absl::StatusOr<std::vector<int64_t>> MoreSeeds(std::span<const int64_t> seeds, int total,
                                               int64_t cell_count);

// Refuses a sweep with more runs than the limit.
absl::Status CheckRunCount(double run_count);

}  // namespace fairsweep
