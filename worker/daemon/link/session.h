#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <mutex>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/rpc/connection.h"
#include "worker/daemon/link/delivery.h"
#include "worker/daemon/link/outbox.h"
#include "worker/daemon/slots/slot.h"
#include "worker/daemon/slots/slot_table.h"
#include "worker/daemon/storage/session_folder.h"
#include "worker/daemon/storage/storage.h"
#include "worker/daemon/worker_config.h"
#include "worker/daemon/worker_metrics.h"

namespace fairsweep {

// One session with the server. Taking runs, renewing, reporting and each attempt have a thread of
// their own, so none of them waits for another's call. Call Open and then Run, once each.
class Session {
 public:
  Session(Connection connection, WorkerConfig config, WorkerMetrics& metrics, IdleClock& idle);

  // The handshake. Waits for a server that is not up; a transient error means a stop came first.
  absl::Status Open(const std::stop_token& stop);

  // Works until a stop, and then hands its attempts back and returns OK, within the grace and a few
  // seconds even if the server is gone. It also returns OK once it has been idle for its limit and
  // the server has no run for it. Otherwise NotFound if the server has forgotten the session, or
  // its refusal of the token. No trainer outlives the call, and undelivered results stay on disk.
  absl::Status Run(const std::stop_token& stop);

 private:
  using Clock = std::chrono::steady_clock;

  // Returns on a stop, or when the idle limit is reached.
  void ClaimRuns(const std::stop_token& stop);
  void Take(const Assignments& assignments);
  void RunSlot(int index);
  void RenewLeases(const std::stop_token& stop);
  void SendReports(const std::stop_token& stop);
  void Close();
  // As in v1::Worker.
  std::string Trouble();

  // Both return once the server has the attempt's ending or does not want it, or the session ends.
  void CarryOut(Slot& slot, HeldAttempt& held);
  void Conclude(const v1::Assignment& assignment, const v1::AttemptEnding& ending,
                const AttemptFolder& folder, const AttemptControl& control);

  // Takes the error of a RetryCall. Returns true if the server refused that request alone, and
  // false if the caller should return: it was stopped, or the session is now ending.
  bool IsRefusal(const absl::Status& error);

  const Connection connection_;
  const WorkerConfig config_;
  WorkerMetrics* const metrics_;
  IdleClock* const idle_;
  const std::string worker_id_;
  SessionFolder folder_;
  absl::Duration lease_;
  SlotTable slots_;
  Outbox outbox_;

  // When the worker was told to stop.
  std::atomic<Clock::time_point> stopped_at_ = Clock::time_point::max();
  // Slots hand their attempts back and take no more.
  std::stop_source draining_;
  // Everything stops, with or without the server's acknowledgement.
  std::stop_source ended_;
  std::atomic<bool> has_undelivered_ = false;
  std::once_flag failed_;
  absl::Status failure_;  // Set under failed_, and read when the threads have been joined.
};

// Clears a cache of what dead workers left there. Their results are delivered in their own names,
// and their sessions then closed. Results of a session that this server does not know may be meant
// for another, and are kept for a week. Waits out an outage, unless stopped. The worker is not idle
// while it delivers.
void RecoverResults(const Storage& storage, const std::filesystem::path& cache, IdleClock& idle,
                    const std::stop_token& stop);

}  // namespace fairsweep
