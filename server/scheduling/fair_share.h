#pragma once

#include <cstdint>
#include <span>

namespace fairsweep {

// A sweep with queued runs.
struct WaitingSweep {
  int64_t id = 0;
  int running = 0;
  int priority = 0;
  // Each of those runs would repeat a shared start that is being trained.
  bool only_repeats = false;
};

struct Share {
  size_t position;  // In the sweeps given.
  int slots;
};

// Which sweep gets the next free slots, and how many before another's turn. Among those of the
// highest priority it is the one with the fewest runs in progress. Equals take turns, starting
// after `last_served`, so that even on one slot a small sweep is not stuck behind a huge one.
// One that has only repeats comes after the others of its priority. `sweeps` is not empty.
Share NextShare(std::span<const WaitingSweep> sweeps, int free_slots, int64_t last_served);

}  // namespace fairsweep
