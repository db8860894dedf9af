#include "server/api/rpc_metrics.h"

#include <google/protobuf/descriptor.h>
#include <prometheus/counter.h>
#include <prometheus/histogram.h>

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "fairsweep/v1/blob_service.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "fairsweep/v1/token_service.pb.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/stopwatch.h"
#include "server/upkeep/server_metrics.h"

namespace fairsweep {
namespace {

namespace hooks = grpc::experimental;

struct MethodSeries {
  std::string name;
  prometheus::Family<prometheus::Counter>* calls;
  prometheus::Counter* successes;
  // Null for a stream, which lasts as long as its caller likes.
  prometheus::Histogram* duration;
};

class CallMeter final : public hooks::Interceptor {
 public:
  explicit CallMeter(const MethodSeries& series) : series_(series) {}

  void Intercept(hooks::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(hooks::InterceptionHookPoints::PRE_SEND_STATUS)) {
      CounterOf(batch->GetSendStatus()).Increment();
      if (series_.duration != nullptr) {
        series_.duration->Observe(absl::ToDoubleSeconds(stopwatch_.Elapsed()));
      }
    }
    batch->Proceed();
  }

 private:
  prometheus::Counter& CounterOf(const grpc::Status& status) const {
    if (status.ok()) return *series_.successes;
    const auto code = static_cast<absl::StatusCode>(status.error_code());
    return series_.calls->Add({{"method", series_.name}, {"code", absl::StatusCodeToString(code)}});
  }

  const MethodSeries& series_;
  store::Stopwatch stopwatch_;
};

class CallMeters final : public hooks::ServerInterceptorFactoryInterface {
 public:
  explicit CallMeters(prometheus::Registry& registry)
      : calls_(prometheus::BuildCounter()
                   .Name("fairsweep_server_rpcs_total")
                   .Help("Calls that this server answered, by method and status code.")
                   .Register(registry)),
        durations_(
            prometheus::BuildHistogram()
                .Name("fairsweep_server_rpc_duration_seconds")
                .Help("Time to answer a unary call. That of ClaimRuns includes waiting for work.")
                .Register(registry)) {
    for (const auto* message :
         {v1::GetSweepRequest::descriptor(), v1::GetBlobRequest::descriptor(),
          v1::ListTokensRequest::descriptor(), v1::ClaimRunsRequest::descriptor()}) {
      AddMethods(*message->file()->service(0));
    }
  }

  hooks::Interceptor* CreateServerInterceptor(hooks::ServerRpcInfo* call) override {
    if (call->method() == nullptr) return nullptr;
    const auto found = methods_.find(std::string_view(call->method()));
    return found == methods_.end() ? nullptr : new CallMeter(found->second);
  }

 private:
  void AddMethods(const google::protobuf::ServiceDescriptor& service) {
    for (int i = 0; i < service.method_count(); ++i) {
      const google::protobuf::MethodDescriptor& method = *service.method(i);
      const std::string name(method.name());
      const bool is_stream = method.client_streaming() || method.server_streaming();
      methods_[absl::StrCat("/", service.full_name(), "/", name)] = {
          .name = name,
          .calls = &calls_,
          .successes = &calls_.Add({{"method", name}, {"code", "OK"}}),
          .duration = is_stream ? nullptr : &durations_.Add({{"method", name}}, LatencyBuckets())};
    }
  }

  prometheus::Family<prometheus::Counter>& calls_;
  prometheus::Family<prometheus::Histogram>& durations_;
  absl::flat_hash_map<std::string, MethodSeries> methods_;  // By path.
};

}  // namespace

std::unique_ptr<hooks::ServerInterceptorFactoryInterface> MeasureRpcs(
    prometheus::Registry& registry) {
  return std::make_unique<CallMeters>(registry);
}

}  // namespace fairsweep
