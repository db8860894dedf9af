#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/attempt_control.h"
#include "worker/daemon/idle_clock.h"

namespace fairsweep {

// An attempt that this worker holds.
struct HeldAttempt {
  v1::Assignment assignment;
  AttemptControl control;
  IdleClock::Hold hold;
};

// Which attempt each slot holds: where the threads that claim, run and renew meet. Thread-safe.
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
