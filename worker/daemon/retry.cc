#include "worker/daemon/retry.h"

#include <algorithm>

#include "absl/log/log.h"
#include "absl/random/random.h"
#include "common/process/wait.h"

namespace fairsweep {

absl::Status RetryCall(const Connection& connection, absl::Duration timeout,
                       const std::stop_token& stop,
                       absl::FunctionRef<absl::Status(grpc::ClientContext&)> call) {
  // A server that is back must hear from the worker well within a lease.
  constexpr absl::Duration kLongestPause = absl::Seconds(1);
  for (absl::Duration pause = absl::Milliseconds(50);; pause = std::min(2 * pause, kLongestPause)) {
    const auto context = connection.NewContext(timeout);
    const std::stop_callback canceller(stop, [&] { context->TryCancel(); });
    absl::Status status = call(*context);
    if (!IsTransient(status) || stop.stop_requested()) return status;
    LOG_EVERY_N_SEC(WARNING, 30) << "waiting for the server at " << connection.address() << ": "
                                 << status.message();
    // The jitter keeps the workers that one outage hit from all returning at once.
    if (!SleepFor(pause * absl::Uniform(absl::InsecureBitGen(), 0.5, 1.0), stop)) return status;
  }
}

}  // namespace fairsweep
