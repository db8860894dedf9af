#pragma once

#include <prometheus/collectable.h>
#include <prometheus/exposer.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace fairsweep {

// What the server and the worker daemon do alike at their start and end.

// Sends the log to standard error, ignores SIGPIPE, and holds SIGINT and SIGTERM for
// WaitForStopSignal. Call it before any thread starts, since threads inherit the signal mask.
void InitService();

// Returns once SIGINT or SIGTERM has arrived. After that a SIGINT ends the process at once, and a
// SIGTERM does nothing: a scheduler and a job's script may each send their own.
void WaitForStopSignal();

// Tells whoever started this process that it is serving, and on which ports, as the JSON object
// {"address": ..., "metrics_url": ...}, with "socket" if it has one. Does nothing if `path` is
// empty.
absl::Status WriteReadyFile(const std::filesystem::path& path, std::string_view address,
                            std::string_view metrics_url, std::string_view socket = "");

// An earlier process may have left one, as on a volume that outlives a container.
void RemoveReadyFile(const std::filesystem::path& path);

// Prints an error, if there is one, and returns 0, 2 for InvalidArgument, or else 1.
int ExitCode(std::string_view program, const absl::Status& status);

// Serves /metrics for as long as it lives. It needs no token, so metrics hold no users' text.
class MetricsEndpoint {
 public:
  // `listen` is HOST:PORT, where port 0 picks a free one. If it is empty, nothing is served.
  static absl::StatusOr<MetricsEndpoint> Start(const std::string& listen,
                                               std::shared_ptr<prometheus::Collectable> metrics);

  // Empty if nothing is served.
  const std::string& url() const { return url_; }

 private:
  MetricsEndpoint() = default;

  std::shared_ptr<prometheus::Collectable> metrics_;
  std::unique_ptr<prometheus::Exposer> exposer_;
  std::string url_;
};

}  // namespace fairsweep
