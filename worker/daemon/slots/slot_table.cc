#include "worker/daemon/slots/slot_table.h"

#include <algorithm>
#include <ranges>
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
      const Place& place = slots_[slot];
      if (!place.attempt_id && !place.is_reserved && place.held < kMostHeld) free.push_back(slot);
    }
    return !free.empty();
  });
  if (stop.stop_requested()) free.clear();
  return free;
}

bool SlotTable::Assign(const v1::Assignment& assignment, IdleClock::Hold hold) {
  const std::scoped_lock lock(mutex_);
  const int slot = assignment.slot();
  if (slot < 0 || std::cmp_greater_equal(slot, slots_.size()) || slots_[slot].attempt_id) {
    return false;
  }
  held_[assignment.attempt_id()] = {.assignment = assignment, .hold = std::move(hold)};
  slots_[slot].attempt_id = assignment.attempt_id();
  slots_[slot].has_begun = false;
  ++slots_[slot].held;
  changed_.notify_all();
  return true;
}

std::optional<HeldAttempt> SlotTable::AwaitAttempt(int slot, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  Place& place = slots_[slot];
  changed_.wait(lock, stop, [&] { return place.attempt_id && !place.has_begun; });
  if (stop.stop_requested() || !place.attempt_id) return std::nullopt;
  place.has_begun = true;
  return held_.at(*place.attempt_id);
}

void SlotTable::Vacate(int64_t attempt_id) {
  const std::scoped_lock lock(mutex_);
  Leave(attempt_id);
}

std::optional<int> SlotTable::Reserve(int64_t attempt_id) {
  const std::scoped_lock lock(mutex_);
  const std::optional<int> slot = Leave(attempt_id);
  if (slot) slots_[*slot].is_reserved = true;
  return slot;
}

void SlotTable::EndReservations() {
  const std::scoped_lock lock(mutex_);
  for (Place& place : slots_) place.is_reserved = false;
  changed_.notify_all();
}

void SlotTable::Forget(int64_t attempt_id) {
  const std::scoped_lock lock(mutex_);
  Leave(attempt_id);
  --slots_[held_.at(attempt_id).assignment.slot()].held;
  held_.erase(attempt_id);
}

std::vector<int64_t> SlotTable::AttemptIds() {
  const std::scoped_lock lock(mutex_);
  const auto ids = held_ | std::views::keys;
  return {ids.begin(), ids.end()};
}

AttemptControl SlotTable::ControlOf(int64_t attempt_id) {
  const std::scoped_lock lock(mutex_);
  const auto found = held_.find(attempt_id);
  return found == held_.end() ? AttemptControl() : found->second.control;
}

std::optional<int> SlotTable::Leave(int64_t attempt_id) {
  changed_.notify_all();
  const auto place = std::ranges::find(slots_, attempt_id, &Place::attempt_id);
  if (place == slots_.end()) return std::nullopt;
  place->attempt_id.reset();
  return static_cast<int>(place - slots_.begin());
}

}  // namespace fairsweep
