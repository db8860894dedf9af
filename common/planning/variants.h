#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/planning/values.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

inline constexpr int64_t kMaxParameters = 10'000'000'000;

// One of the architectures that an entry with lists stands for.
struct Variant {
  // The entry's, followed by "/layers=2" for each list of several values but `parameters`.
  std::string name;
  std::optional<int64_t> parameters;
  // The other keys, with one value each.
  std::map<std::string, Value> options;
};

// Every combination of the entry's lists, with tiers varying fastest. `is_list` says which options
// take a list as one value. Errors are SpecErrors.
absl::StatusOr<std::vector<Variant>> ExpandLists(
    const v1::Architecture& entry, absl::FunctionRef<bool(const std::string&)> is_list,
    std::vector<std::string>& notes);

}  // namespace fairsweep
