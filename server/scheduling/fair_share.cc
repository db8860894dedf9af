#include "server/scheduling/fair_share.h"

#include <algorithm>
#include <utility>

namespace fairsweep {

Share NextShare(std::span<const WaitingSweep> sweeps, int free_slots) {
  const auto first = std::ranges::min_element(
      sweeps, {}, [](const WaitingSweep& sweep) { return std::pair(sweep.running, sweep.id); });
  int slots = free_slots;
  for (const WaitingSweep& other : sweeps) {
    if (other.id != first->id) slots = std::min(slots, std::max(1, other.running - first->running));
  }
  return {static_cast<size_t>(first - sweeps.begin()), slots};
}

}  // namespace fairsweep
