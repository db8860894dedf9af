#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/planning/architecture.h"
#include "common/planning/grid.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// What the architecture comes to at the point's context, with these values of its tuned options.
// The spec's data is resolved. Errors are SpecErrors, as in the next.
absl::StatusOr<Blueprint> DrawAt(const ResolvedArchitecture& architecture,
                                 const v1::SweepSpec& spec, const Point& point,
                                 const std::map<std::string, Value>& tuned = {});

// Completes a blueprint's config to all that decides a cell's results except the seed, and gives
// its cell the steps and the FLOPs of a run.
//
// The trainer's holds steps, not the budget and split that led to them, so that cells which train
// alike share their runs. A command's has every setting as the user wrote it, and the steps too if
// there is a budget.
absl::StatusOr<Blueprint> CompleteBlueprint(const ResolvedArchitecture& architecture,
                                            Blueprint blueprint, const v1::SweepSpec& spec,
                                            const Point& point);

// 0 if the config does not tell.
int64_t StepsOf(const nlohmann::json& config);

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
