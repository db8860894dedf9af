#pragma once

#include <filesystem>
#include <stop_token>

#include "worker/daemon/idle_clock.h"
#include "worker/daemon/storage.h"

namespace fairsweep {

// Clears a cache of what dead workers left there. Their results are delivered in their own names,
// and their sessions then closed. Results of a session that this server does not know may be meant
// for another, and are kept for a week. Waits out an outage, unless stopped. The worker is not idle
// while it delivers.
void RecoverResults(const Storage& storage, const std::filesystem::path& cache, IdleClock& idle,
                    const std::stop_token& stop);

}  // namespace fairsweep
