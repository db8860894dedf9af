#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

inline constexpr int64_t kMaxRunsPerSweep = 1'000'000;

// A spec, checked and expanded.
struct Plan {
  // The spec with the judging's defaults filled in and its seeds listed.
  v1::SweepSpec spec;
  std::vector<v1::Cell> cells;
  // For each cell, all that decides a result except the seed.
  std::vector<nlohmann::json> configs;
  int verdict_count = 0;
  // What was harmless but probably not meant.
  std::vector<std::string> notes;
};

// A pure function: the client calls it to refuse bad input early, and the server again. Every
// error is a SpecError.
absl::StatusOr<Plan> PlanSweep(const v1::SweepSpec& spec);

// The keys that `recipe` and `grid` accept.
std::vector<std::string> SettingNames();

}  // namespace fairsweep
