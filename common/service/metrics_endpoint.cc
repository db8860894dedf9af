#include "common/service/metrics_endpoint.h"

#include <exception>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/rpc/address.h"

namespace fairsweep {

absl::StatusOr<MetricsEndpoint> MetricsEndpoint::Start(
    const std::string& listen, std::shared_ptr<prometheus::Collectable> metrics) {
  MetricsEndpoint endpoint;
  if (listen.empty()) return endpoint;
  ASSIGN_OR_RETURN(const Address address, Address::Parse(listen));
  // Each connection holds a thread, and a silent one must not make a liveness probe fail.
  constexpr size_t kThreads = 4;
  try {
    endpoint.exposer_ = std::make_unique<prometheus::Exposer>(listen, kThreads);
  } catch (const std::exception&) {
    return absl::UnavailableError(
        absl::StrCat("cannot serve metrics on ", listen, "; is the port in use?"));
  }
  endpoint.metrics_ = std::move(metrics);
  endpoint.exposer_->RegisterCollectable(endpoint.metrics_);
  endpoint.url_ = absl::StrCat("http://", address.host, ":",
                               endpoint.exposer_->GetListeningPorts().front(), "/metrics");
  return endpoint;
}

}  // namespace fairsweep
