#pragma once

#include <cstdint>
#include <span>

namespace fairsweep {

// A sweep with queued runs.
struct WaitingSweep {
  int64_t id = 0;
  int running = 0;
};

struct Share {
  size_t position;  // In the sweeps given.
  int slots;
};

// Which sweep gets the next free slots, and how many before another's turn. The sweep with the
// fewest runs in progress goes first, so a small sweep is not stuck behind a huge one. `sweeps` is
// not empty.
Share NextShare(std::span<const WaitingSweep> sweeps, int free_slots);

}  // namespace fairsweep
