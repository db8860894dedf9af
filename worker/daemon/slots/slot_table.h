#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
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

// The attempts that this worker holds, and which of them has each slot: where the threads that
// take, run, report and renew meet. Thread-safe.
class SlotTable {
 public:
  explicit SlotTable(size_t slot_count) : slots_(slot_count) {}

  // Waits for at least one. Empty on a stop.
  std::vector<int> AwaitFreeSlots(const std::stop_token& stop);

  // False if the assignment's slot does not exist or has an attempt.
  bool Assign(const v1::Assignment& assignment, IdleClock::Hold hold);

  // Waits for the slot's next attempt, which is held until Forget. Nothing on a stop.
  std::optional<HeldAttempt> AwaitAttempt(int slot, const std::stop_token& stop);

  // Frees the slot of an attempt that is still to be held.
  void Vacate(int64_t attempt_id);
  // As Vacate, but only the caller may ask for the slot's next run, until EndReservations. Nothing
  // if the attempt has no slot.
  std::optional<int> Reserve(int64_t attempt_id);
  void EndReservations();

  void Forget(int64_t attempt_id);

  std::vector<int64_t> AttemptIds();

  // If the attempt is not held, one that controls nothing.
  AttemptControl ControlOf(int64_t attempt_id);

 private:
  // A slot that has left so many attempts to be concluded takes no more, so that slow uploads
  // cannot fill the disk.
  static constexpr int kMostHeld = 12;

  struct Place {
    std::optional<int64_t> attempt_id;
    bool has_begun = false;
    bool is_reserved = false;
    int held = 0;
  };

  // Requires mutex_. Returns the slot that the attempt had.
  std::optional<int> Leave(int64_t attempt_id);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Place> slots_;             // Guarded by mutex_.
  std::map<int64_t, HeldAttempt> held_;  // Guarded by mutex_.
};

}  // namespace fairsweep
