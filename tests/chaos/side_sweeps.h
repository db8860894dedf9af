#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "nlohmann/json.hpp"
#include "tests/chaos/outcome.h"
#include "tests/support/cluster.h"

namespace fairsweep {

// Sweeps that come and go beside the main one. Two are steered, one of commands on a grid and one
// tuned: whenever either has ended it is deleted and submitted again. Another is deleted while it
// trains, and shares runs with the main sweep.
class SideSweeps {
 public:
  // By the name of the sweep.
  using Outcomes = std::map<std::string, std::vector<Outcome>>;

  // The main sweep's text and file are in the cluster's folder.
  explicit SideSweeps(const Cluster& cluster);

  // Takes a step, through a server that is well.
  void Tend(const Connection& server);
  // Waits for the steered sweeps' ends, and leaves none. Returns each outcome that they have had.
  Outcomes Finish(const Connection& server);

  int deleted_count() const { return deleted_count_; }

 private:
  nlohmann::json Ask(const Connection& server, Arguments arguments) const;
  void SubmitSteered(const Connection& server);
  void Collect(const Connection& server, const std::string& name);
  void DeleteDoomed(const Connection& server);

  const Cluster& cluster_;
  std::set<std::string> submitted_;
  bool has_doomed_ = false;
  int deleted_count_ = 0;
  Outcomes outcomes_;
};

}  // namespace fairsweep
