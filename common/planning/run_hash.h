#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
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

}  // namespace fairsweep
