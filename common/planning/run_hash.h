#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace fairsweep {

// Gives the ids of one cell's runs: SHA-256 of
//
//   fairsweep run 1\n  CONFIG\n  numerics N\n  seed N\n
//
// CONFIG is JSON with sorted keys and no spaces. A whole number is written in digits whatever its
// type, and any other in the shortest form that reads back exactly.
//
// Stored results are found again by this id, so a change to it orphans them all. Golden tests hold
// it. An option or setting added later must stay out of the config while it has the value that
// describes the old behaviour.
class RunHasher {
 public:
  RunHasher(const nlohmann::json& config, int numerics_version);

  std::string Hash(int64_t seed) const;

 private:
  std::string prefix_;
};

// The full-precision stage of a split schedule.
struct StageOne {
  // Covers all that decides the stage's last checkpoint and its curves, and nothing else. That
  // includes the run's total of steps, which sets the steps that are reported and the probes' size.
  RunHasher hasher;
  int64_t steps = 0;
};

// Nothing unless `config` is the trainer's and has a split schedule.
std::optional<StageOne> StageOneOf(const nlohmann::json& config, int numerics_version);

}  // namespace fairsweep
