#pragma once

#include <stop_token>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "common/rpc/connection.h"
#include "worker/daemon/worker_config.h"
#include "worker/daemon/worker_metrics.h"

namespace fairsweep {

// Works for a server until a stop or its idle limit, in a new session whenever the server has
// forgotten the last. Calls `on_open` as each one opens. An error is `on_open`'s, the server's
// refusal of the token or the handshake, or an idle limit reached with no session ever opened.
// Meanwhile it delivers the results that dead workers have left in its cache.
absl::Status RunWorker(const Connection& connection, const WorkerConfig& config,
                       WorkerMetrics& metrics, absl::FunctionRef<absl::Status()> on_open,
                       const std::stop_token& stop);

}  // namespace fairsweep
