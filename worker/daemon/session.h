#pragma once

#include <filesystem>
#include <mutex>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/rpc/connection.h"
#include "worker/daemon/data_cache.h"
#include "worker/daemon/devices.h"
#include "worker/daemon/outbox.h"
#include "worker/daemon/slot_table.h"
#include "worker/daemon/worker_metrics.h"

namespace fairsweep {

// What a worker is, from one session to the next.
struct WorkerConfig {
  std::string name;
  std::filesystem::path trainer;
  int numerics_version = 0;
  std::vector<TrainerDevice> slots;
  // Absolute.
  std::filesystem::path cache;
};

// One session with the server. Claiming, renewing, reporting and each slot have a thread of their
// own, so none of them waits for another's call. Call Open and then Run, once each.
class Session {
 public:
  Session(Connection connection, WorkerConfig config, WorkerMetrics& metrics);

  // The handshake. Waits for a server that is not up; a transient error means a stop came first.
  absl::Status Open(const std::stop_token& stop);

  // Works until a stop, and then hands its attempts back and returns OK, within seconds even if the
  // server is gone. Otherwise NotFound if the server has forgotten the session, or its refusal of
  // the token. No trainer outlives the call.
  absl::Status Run(const std::stop_token& stop);

 private:
  void ClaimRuns(const std::stop_token& stop);
  void RunSlot(int index, const std::stop_token& stop);
  void RenewLeases(const std::stop_token& stop);
  void SendReports(const std::stop_token& stop);
  void Close();

  // Returns once each report is acknowledged or refused, or on a stop or the session's end.
  void Deliver(std::span<const v1::AttemptReport> reports, const std::stop_token& stop);
  void Revoke(std::span<const int64_t> attempt_ids);

  // Takes the error of a RetryCall. Returns true if the server refused that request alone, and
  // false if the caller should return: it was stopped, or the session is now ending.
  bool IsRefusal(const absl::Status& error);

  const Connection connection_;
  const WorkerConfig config_;
  WorkerMetrics* const metrics_;
  const std::string worker_id_;
  const DataCache cache_;
  absl::Duration lease_;
  SlotTable slots_;
  Outbox outbox_;

  std::stop_source ended_;
  std::once_flag failed_;
  absl::Status failure_;  // Set under failed_, and read when the threads have been joined.
};

}  // namespace fairsweep
