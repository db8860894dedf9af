#pragma once

#include <prometheus/collectable.h>
#include <prometheus/exposer.h>

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace fairsweep {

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
