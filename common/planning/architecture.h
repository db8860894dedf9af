#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/architectures/family.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// What an architecture comes to on data of one shape.
struct Blueprint {
  // With its counts and options.
  v1::Cell cell;
  // The architecture's part of a run's config.
  nlohmann::json config;
};

// One checked variant of an entry under `architectures`. Every error is a SpecError.
struct ResolvedArchitecture {
  // The entry's name, under which errors are reported.
  std::string entry;
  std::string name;
  std::string family;
  // The nominal count, if one is given.
  std::optional<int64_t> parameters;
  bool is_command = false;
  std::function<absl::StatusOr<Blueprint>(const DataShape&)> draw;
};

// Expands and checks the architectures of a spec whose data is resolved. The result refers to the
// spec.
absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveArchitectures(
    const v1::SweepSpec& spec, std::vector<std::string>& notes);

}  // namespace fairsweep
