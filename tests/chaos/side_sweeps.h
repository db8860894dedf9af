#pragma once

#include <string>
#include <vector>

#include "nlohmann/json.hpp"
#include "tests/chaos/outcome.h"
#include "tests/support/cluster.h"

namespace fairsweep {

// Sweeps that come and go beside the main one. One is of commands, and steered: whenever it has
// ended it is deleted and submitted again. Another is deleted while it trains, and shares runs with
// the main sweep.
class SideSweeps {
 public:
  // The main sweep's text and file are in the cluster's folder.
  explicit SideSweeps(const Cluster& cluster);

  // Takes a step, through a server that is well.
  void Tend(const Connection& server);
  // Waits for the steered sweep's end, and leaves neither. Returns each outcome that it has had.
  std::vector<Outcome> Finish(const Connection& server);

  int deleted_count() const { return deleted_count_; }

 private:
  nlohmann::json Ask(const Connection& server, Arguments arguments) const;
  void Collect(const Connection& server);
  void DeleteDoomed(const Connection& server);

  const Cluster& cluster_;
  bool has_steered_ = false;
  bool has_doomed_ = false;
  int deleted_count_ = 0;
  std::vector<Outcome> outcomes_;
};

}  // namespace fairsweep
