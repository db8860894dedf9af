#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/planning/grid.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// These complete an architecture's part of a config to all that decides a cell's results except the
// seed. The spec's data is resolved. Errors are SpecErrors.

// As the trainer reads it. It holds steps, not the budget and split that led to them, so that cells
// which train alike share their runs.
absl::StatusOr<nlohmann::json> MakeTrainerConfig(nlohmann::json config, const v1::SweepSpec& spec,
                                                 const Point& point);

// With every setting as the user wrote it, and the steps too if there is a budget.
absl::StatusOr<nlohmann::json> MakeCommandConfig(nlohmann::json config, const v1::SweepSpec& spec,
                                                 const Point& point);

// Gives the ids of one cell's runs: SHA-256 of
//
//   fairsweep run 1\n  CONFIG\n  numerics N\n  seed N\n
//
// CONFIG is JSON with sorted keys and no spaces. A whole number is written in digits whatever its
// type, and any other in the shortest form that reads back exactly.
//
// Stored results are found again by this id, so a change to it orphans them all. Golden tests hold
// it. An option added later must stay out of the config while it has the value that describes the
// old behaviour, as a new setting does.
class RunHasher {
 public:
  RunHasher(const nlohmann::json& config, int numerics_version);

  std::string Hash(int64_t seed) const;

 private:
  std::string prefix_;
};

// The first steps of a run, where other runs have the same, and so can start from its checkpoint.
struct SharedStart {
  // Covers all that decides their last checkpoint and its curves, and nothing else. That
  // includes the run's total of steps, which sets the steps that are reported and the probes' size.
  RunHasher hasher;
  int64_t steps = 0;
};

// The full-precision stage, if `config` is the trainer's and has a split schedule.
std::optional<SharedStart> SharedStartOf(const nlohmann::json& config, int numerics_version);

}  // namespace fairsweep
