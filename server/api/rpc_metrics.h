#pragma once

#include <grpcpp/support/server_interceptor.h>
#include <prometheus/registry.h>

#include <memory>

namespace fairsweep {

// Counts the calls of fairsweep's own methods that pass the gate, and times the unary ones. No
// label is a caller's to choose. `registry` outlives the result.
std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MeasureRpcs(
    prometheus::Registry& registry);

}  // namespace fairsweep
