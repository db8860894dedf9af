#pragma once

#include <string>
#include <string_view>

#include "absl/time/time.h"
#include "common/process/descriptor.h"

namespace fairsweep {

// Pipes are served without blocking, so that a child stuck on one cannot stall us on another.
// Closed descriptors are skipped.

// All that is in the pipe now. Closes `pipe` once it is empty and has no writer left.
std::string ReadAvailable(Descriptor& pipe);

// Writes what fits and drops that from `data`. Closes `pipe` if it has no reader left, for which
// SIGPIPE must be ignored.
void WriteAvailable(Descriptor& pipe, std::string_view& data);

// Waits until ReadAvailable has something to do on either pipe, or for the finite `timeout`.
void AwaitReadable(const Descriptor& first, const Descriptor& second, absl::Duration timeout);

}  // namespace fairsweep
