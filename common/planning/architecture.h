#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/architectures/family.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

struct ResolvedArchitecture {
  std::string name;
  const Family* family = nullptr;
  Options options;

  nlohmann::json OptionsJson() const;
};

// Checks a spec's architectures against their families. Errors are SpecErrors.
absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveArchitectures(
    const v1::SweepSpec& spec, std::vector<std::string>& notes);

}  // namespace fairsweep
