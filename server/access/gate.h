#pragma once

#include <grpcpp/server_context.h>

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "fairsweep/v1/token_service.pb.h"
#include "server/store/database.h"

namespace fairsweep {

// A method is named by its path, as in "/fairsweep.v1.SweepService/GetSweep".

// Whether anyone may call it, with no token.
bool IsOpen(std::string_view method);

// A method that is not listed here is allowed to no role, so a new RPC starts out closed.
bool RoleAllows(v1::Role role, std::string_view method);

// Decides which calls may go on. It keeps the valid tokens' hashes in memory, and reads them again
// every second and whenever it meets one that it does not know. Thread-safe.
class Gate {
 public:
  using Decision = std::function<void(const absl::Status&)>;

  // `admin_token` may call everything.
  Gate(store::Database& database, std::string_view admin_token);

  // Never blocks, since gRPC calls it on its network threads. `decide` is called once, perhaps
  // later and on another thread.
  void Check(std::string_view method, std::string_view authorization, Decision decide);

  // For a long call: whether its token is still valid.
  bool StillAdmits(const grpc::ServerContext& context) const;

  // Whether a call's token may call that method too.
  bool Allows(const grpc::ServerContext& context, std::string_view method) const;

  // The hash of a call's token. Empty if it has none.
  static std::string TokenHashOf(const grpc::ServerContext& context);

  // Reads the tokens now, after a change to them.
  absl::Status Refresh();

 private:
  struct Caller {
    std::string method;
    std::string token_hash;
    Decision decide;
  };

  // Unset for a token that is not known.
  std::optional<absl::Status> Judge(std::string_view method, const std::string& token_hash) const;
  void KeepFresh(const std::stop_token& stop);

  store::Database& database_;
  const std::string admin_hash_;
  // Held through a refresh, so that an older reading cannot replace a newer one.
  std::mutex refresh_mutex_;
  mutable std::mutex mutex_;
  std::condition_variable_any has_strangers_;
  std::map<std::string, v1::Role> roles_;  // Guarded by mutex_.
  std::vector<Caller> strangers_;          // Guarded by mutex_.
  std::jthread refresher_;                 // Last, so that it stops first.
};

}  // namespace fairsweep
