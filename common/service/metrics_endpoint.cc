#include "common/service/metrics_endpoint.h"

#include <exception>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/text.h"

namespace fairsweep {

absl::StatusOr<MetricsEndpoint> MetricsEndpoint::Start(
    const std::string& listen, std::shared_ptr<prometheus::Collectable> metrics) {
  MetricsEndpoint endpoint;
  if (listen.empty()) return endpoint;
  const size_t colon = listen.rfind(':');
  if (colon == std::string::npos) {
    return absl::InvalidArgumentError(absl::StrCat(Quote(listen), " is not HOST:PORT"));
  }
  try {
    endpoint.exposer_ = std::make_unique<prometheus::Exposer>(listen, /*num_threads=*/1);
  } catch (const std::exception&) {
    return absl::UnavailableError(
        absl::StrCat("cannot serve metrics on ", listen, "; is the port in use?"));
  }
  endpoint.metrics_ = std::move(metrics);
  endpoint.exposer_->RegisterCollectable(endpoint.metrics_);
  endpoint.url_ = absl::StrCat("http://", listen.substr(0, colon), ":",
                               endpoint.exposer_->GetListeningPorts().front(), "/metrics");
  return endpoint;
}

}  // namespace fairsweep
