#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The seeds that every cell starts with, each once. Errors are SpecErrors.
absl::StatusOr<std::vector<int64_t>> ResolveSeeds(const v1::Seeds& seeds,
                                                  std::vector<std::string>& notes);

// Raises a plan's seeds to at least `total` for each cell, and returns those that every cell then
// has. A list grows by the smallest unused numbers. A range starts at `total`, which drops the
// looks before it.
absl::StatusOr<std::vector<int64_t>> ExtendSeeds(v1::Seeds& seeds, int total, int64_t cell_count);

// Refuses a sweep with more runs than the limit.
absl::Status CheckRunCount(double run_count);

}  // namespace fairsweep
