#pragma once

#include <filesystem>
#include <stop_token>

#include "common/rpc/connection.h"

namespace fairsweep {

// Clears a cache of what dead workers left there. Their results are delivered in their own names,
// and their sessions then closed. Results of a session that this server does not know may be meant
// for another, and are kept for a week. Waits out an outage, unless stopped.
void RecoverResults(const Connection& connection, const std::filesystem::path& cache,
                    const std::stop_token& stop);

}  // namespace fairsweep
