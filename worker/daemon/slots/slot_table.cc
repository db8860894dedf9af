#include "worker/daemon/slots/slot_table.h"

#include <utility>

namespace fairsweep {

IdleClock::Hold IdleClock::NewHold() {
  {
    const std::scoped_lock lock(mutex_);
    ++holds_;
  }
  const auto end = [this](void*) {
    const std::scoped_lock lock(mutex_);
    --holds_;
    since_ = Clock::now();
  };
  return {nullptr, end};
}

std::optional<absl::Duration> IdleClock::Read() {
  const std::scoped_lock lock(mutex_);
  if (holds_ > 0) return std::nullopt;
  return absl::FromChrono(Clock::now() - since_);
}

std::vector<int> SlotTable::AwaitFreeSlots(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  std::vector<int> free;
  changed_.wait(lock, stop, [&] {
    for (int slot = 0; std::cmp_less(slot, slots_.size()); ++slot) {
      if (!slots_[slot]) free.push_back(slot);
    }
    return !free.empty();
  });
  if (stop.stop_requested()) free.clear();
  return free;
}

bool SlotTable::Assign(const v1::Assignment& assignment, IdleClock::Hold hold) {
  const std::scoped_lock lock(mutex_);
  const int slot = assignment.slot();
  if (slot < 0 || std::cmp_greater_equal(slot, slots_.size()) || slots_[slot]) return false;
  slots_[slot] = HeldAttempt{.assignment = assignment, .hold = std::move(hold)};
  changed_.notify_all();
  return true;
}

std::optional<HeldAttempt> SlotTable::AwaitAttempt(int slot, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop, [&] { return slots_[slot].has_value(); });
  return stop.stop_requested() ? std::nullopt : slots_[slot];
}

void SlotTable::Free(int slot) {
  const std::scoped_lock lock(mutex_);
  slots_[slot].reset();
  changed_.notify_all();
}

std::vector<int64_t> SlotTable::AttemptIds() {
  const std::scoped_lock lock(mutex_);
  std::vector<int64_t> ids;
  for (const std::optional<HeldAttempt>& held : slots_) {
    if (held) ids.push_back(held->assignment.attempt_id());
  }
  return ids;
}

AttemptControl SlotTable::ControlOf(int64_t attempt_id) {
  const std::scoped_lock lock(mutex_);
  for (const std::optional<HeldAttempt>& held : slots_) {
    if (held && held->assignment.attempt_id() == attempt_id) return held->control;
  }
  return {};
}

}  // namespace fairsweep
