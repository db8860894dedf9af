#include "server/scheduling/fair_share.h"

#include <algorithm>
#include <tuple>

namespace fairsweep {

Share NextShare(std::span<const WaitingSweep> sweeps, int free_slots, int64_t last_served) {
  const auto first = std::ranges::min_element(sweeps, {}, [&](const WaitingSweep& sweep) {
    return std::tuple(-sweep.priority, sweep.only_repeats, sweep.running, sweep.id <= last_served,
                      sweep.id);
  });
  int slots = free_slots;
  for (const WaitingSweep& other : sweeps) {
    if (other.id == first->id || other.priority < first->priority) continue;
    if (other.only_repeats && !first->only_repeats) continue;
    slots = std::min(slots, std::max(1, other.running - first->running));
  }
  return {static_cast<size_t>(first - sweeps.begin()), slots};
}

}  // namespace fairsweep
