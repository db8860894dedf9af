#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/architectures/family.h"

namespace fairsweep {

struct SizeTarget {
  // Of parameters, or with `is_bytes` of packed bytes.
  int64_t count = 0;

  // The integer option to solve, which the given options lack.
  std::string option;
  // For a family with two pools: the first one's share of both.
  std::optional<double> share;
  bool is_bytes = false;
};

struct SolvedSize {
  Options options;  // Resolved.
  std::vector<std::string> moved;
};

// Finds options whose count is within 1.5% of the target, or for bytes at most 3% below it, from
// the family's manifests alone. It never moves an option that is given. The error says which counts
// are nearest.
absl::StatusOr<SolvedSize> SolveSize(const Family& family, const Options& given,
                                     const DataShape& data, const SizeTarget& target);

}  // namespace fairsweep
