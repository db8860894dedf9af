#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/cluster.h"

namespace fairsweep {

inline constexpr auto kSucceeded = v1::ATTEMPT_STATE_SUCCEEDED;
inline constexpr auto kReleased = v1::ATTEMPT_STATE_RELEASED;
inline constexpr auto kLost = v1::ATTEMPT_STATE_LOST;

// A cluster with one sweep, "test", whose runs can be held in mid-training while a fault is
// applied. A run is named by its seed.
class Scene : public Cluster {
 public:
  static constexpr int64_t kSteps = 120;

  // One tiny architecture, trained for kSteps, followed by `more` fields as in TinySpec.
  static v1::SweepSpec HoldableSpec(int seeds, std::string_view more = "");

  explicit Scene(const Arguments& server_flags = {});

  // Has the first trainer that reports this step stopped with SIGSTOP, fewer than 50 steps later.
  void Hold(int seed, int64_t step = 10) const;
  // That trainer, which goes on after SIGCONT.
  pid_t AwaitHeld(int seed) const;

  // For a worker whose runs can be held, with a cache of its name's own, and then `more`.
  Arguments WorkerFlags(const std::string& name, const Arguments& more = {}) const;
  std::filesystem::path CacheOf(const std::string& name) const;
  // One of the programs, set up as the cluster's own are, for a test that must start it itself.
  Command Service(std::string_view program, const Arguments& arguments) const;

  v1::Run RunOf(int seed) const { return Runs("test").at(seed); }
  std::vector<v1::Attempt> Attempts(int seed) const;
  std::vector<v1::AttemptState> AttemptStates(int seed) const;
  // Empty if it has not opened a session.
  v1::Worker WorkerNamed(std::string_view name) const;

  void AwaitState(int seed, v1::RunState state) const;
  // Until the server has a checkpoint of this step or a later one.
  void AwaitCheckpoint(int seed, int64_t step) const;
  // Until the server has gone on hearing from a worker for this long, by the database's clock.
  void AwaitContact(std::string_view worker, absl::Duration duration) const;

  // Waits for the run's success, trains it again in one piece, and expects the same weights and
  // the same curves, with one point for each step.
  void ExpectSameAsUnbroken(int seed) const;
};

}  // namespace fairsweep
