#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "absl/time/time.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {

// Measures how long a worker has held no attempt, on the steady clock and across its sessions.
// Thread-safe.
class IdleClock {
 public:
  // The worker is not idle while any copy of one lives. It must not outlive its clock.
  using Hold = std::shared_ptr<void>;

  [[nodiscard]] Hold NewHold();

  // The time since the last hold ended, or else since construction. Nothing during a hold.
  std::optional<absl::Duration> Read();

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  int holds_ = 0;                           // Guarded by mutex_.
  Clock::time_point since_ = Clock::now();  // Guarded by mutex_.
};

// An attempt that this worker holds.
struct HeldAttempt {
  v1::Assignment assignment;
  AttemptControl control;
  IdleClock::Hold hold;
};

// Which attempt each slot holds: where the threads that take, run and renew meet. Thread-safe.
class SlotTable {
 public:
  explicit SlotTable(size_t slot_count) : slots_(slot_count) {}

  // Waits for at least one. Empty on a stop.
  std::vector<int> AwaitFreeSlots(const std::stop_token& stop);

  // False if the assignment's slot does not exist or is not free.
  bool Assign(const v1::Assignment& assignment, IdleClock::Hold hold);

  // Waits until `slot` holds an attempt, which stays there until Free. Nothing on a stop.
  std::optional<HeldAttempt> AwaitAttempt(int slot, const std::stop_token& stop);

  void Free(int slot);

  std::vector<int64_t> AttemptIds();

  // If no slot holds the attempt, one that controls nothing.
  AttemptControl ControlOf(int64_t attempt_id);

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<std::optional<HeldAttempt>> slots_;  // Guarded by mutex_.
};

}  // namespace fairsweep
