#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/rpc/connection.h"

namespace fairsweep {

// All that a finished sweep leaves and that no fault may change, as text that is exact to the bit.
struct Outcome {
  struct Run {
    // Its id, cell, seed, state and value, its successes, and the hash of their weights.
    std::string result;
    // A line for each point, timings aside.
    std::vector<std::string> curves;
  };

  std::vector<Run> runs;
  std::string report;
  // How it came about: the attempts by how they ended, and those that began from a checkpoint.
  std::map<std::string, int> endings;
  int resumed_attempts = 0;
};

Outcome ReadOutcome(const Connection& connection, const std::string& sweep);

}  // namespace fairsweep
