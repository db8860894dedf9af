#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "tests/chaos/proxy.h"
#include "tests/support/cluster.h"

namespace fairsweep {

// Two servers behind proxies and three workers with slowed trainers, on a cluster's database, and
// the ways to hurt them. The cluster's own server is stopped. Steps that fail throw.
class Fleet {
 public:
  static constexpr int kWorkers = 3;
  static constexpr absl::Duration kLease = absl::Seconds(2);

  // Everything's output goes to files in `logs`.
  Fleet(Cluster& cluster, std::filesystem::path logs);

  // For --server: both servers, through their proxies.
  std::string addresses(size_t first = 0) const;
  // Straight to a server. It is of use only while the fleet is whole.
  const Connection& connection() const { return *connection_; }

  // Each of these strikes the target that `choice`, any number, comes down to, and returns false if
  // that was not there or not well. The harm lasts until Heal.
  bool SignalTrainer(size_t choice, int signal);
  bool SignalCommand(size_t choice, int signal);
  bool SignalWorker(size_t choice, int signal);
  bool SignalServer(size_t choice, int signal);
  bool SignalPostgres(int signal);
  bool CutConnections(size_t choice);
  bool DropReplies(size_t choice);
  bool CutDatabaseConnections();

  // Wakes what is frozen and restarts what was ended. Throws if anything else has ended.
  void Heal();

  // Lets the trainers run at their own speed.
  void StopPacing() const;

  // Stops the workers and the servers in good order.
  void Stop();

 private:
  // A server or a worker.
  struct Member {
    // Returns whether it has to be started, once it has got over `signal`.
    bool Recover();

    std::string name;
    std::optional<Process> process;
    // What it was struck with since it was last well, or 0.
    int signal = 0;
  };

  static bool Strike(Member& member, int signal);

  void Launch(Member& member, std::string_view program, const Arguments& flags) const;
  // Returns the address in its ready file.
  std::string AwaitReady(const Member& member) const;
  void StartServer(size_t index);
  void LaunchWorker(size_t index);

  const Cluster& cluster_;
  std::filesystem::path logs_;
  std::filesystem::path pacing_file_;
  std::filesystem::path trainer_;
  std::array<Proxy, 2> proxies_;
  std::array<Member, 2> servers_;
  std::array<Member, kWorkers> workers_;
  std::optional<Connection> connection_;
  bool postgres_struck_ = false;
  std::set<pid_t> struck_trainers_;
  std::set<Proxy*> deaf_proxies_;
};

}  // namespace fairsweep
