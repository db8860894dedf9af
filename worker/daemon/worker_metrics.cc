#include "worker/daemon/worker_metrics.h"

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "common/base/version.h"

namespace fairsweep {
namespace {

struct GpuGauge {
  const char* name;
  const char* help;
  std::optional<double> GpuReading::* value;
};

constexpr std::array<GpuGauge, 3> kGpuGauges = {
    {{"fairsweep_worker_gpu_utilization_ratio",
      "Share of the driver's last sample period in which a kernel ran on the GPU.",
      &GpuReading::utilization},
     {"fairsweep_worker_gpu_memory_used_bytes", "Memory that all processes hold on the GPU.",
      &GpuReading::used_bytes},
     {"fairsweep_worker_gpu_memory_total_bytes", "Memory of the GPU.", &GpuReading::total_bytes}}};

prometheus::Gauge& AddGauge(prometheus::Registry& registry, const char* name, const char* help,
                            const prometheus::Labels& labels = {}) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add(labels);
}

prometheus::Family<prometheus::Counter>& AddCounters(prometheus::Registry& registry,
                                                     const char* name, const char* help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

}  // namespace

WorkerMetrics::WorkerMetrics(size_t slot_count, GpuMonitor gpus)
    : gpus_(std::move(gpus)),
      busy_slots_(&AddGauge(registry_, "fairsweep_worker_busy_slots",
                            "Slots that are carrying out an attempt.")),
      trained_tokens_(&AddCounters(registry_, "fairsweep_worker_trained_tokens_total",
                                   "Tokens that this worker has trained on: batch times context "
                                   "for each step.")
                           .Add({})) {
  AddGauge(registry_, "fairsweep_worker_slots", "Slots that this worker offers.")
      .Set(static_cast<double>(slot_count));
  AddGauge(registry_, "fairsweep_worker_build_info", "Always 1, with the worker's release.",
           {{"version", std::string(Version())}})
      .Set(1);
  auto& attempts = AddCounters(registry_, "fairsweep_worker_attempts_total",
                               "Attempts that have ended on this worker, by outcome.");
  for (const auto& [state, outcome] : {std::pair{v1::ATTEMPT_STATE_SUCCEEDED, "succeeded"},
                                       {v1::ATTEMPT_STATE_DIVERGED, "diverged"},
                                       {v1::ATTEMPT_STATE_FAILED, "failed"},
                                       {v1::ATTEMPT_STATE_RELEASED, "released"},
                                       {v1::ATTEMPT_STATE_HALTED, "halted"},
                                       {v1::ATTEMPT_STATE_CANCELLED, "cancelled"}}) {
    attempts_[state] = &attempts.Add({{"outcome", outcome}});
  }
}

void WorkerMetrics::AttemptStarted() { busy_slots_->Increment(); }

void WorkerMetrics::AttemptEnded(v1::AttemptState state) {
  attempts_.at(state)->Increment();
  busy_slots_->Decrement();
}

void WorkerMetrics::AddTrainedTokens(double tokens) { trained_tokens_->Increment(tokens); }

// The GPUs' series are not in the registry, where one that cannot be read would keep its last
// value.
std::vector<prometheus::MetricFamily> WorkerMetrics::Collect() const {
  std::vector<prometheus::MetricFamily> families = registry_.Collect();
  const std::vector<GpuReading> readings = gpus_.Read();
  for (const GpuGauge& gauge : kGpuGauges) {
    prometheus::MetricFamily family = {
        .name = gauge.name, .help = gauge.help, .type = prometheus::MetricType::Gauge};
    for (const GpuReading& reading : readings) {
      if (const std::optional<double> value = reading.*gauge.value) {
        family.metric.push_back({.label = {{"gpu", reading.id}}, .gauge = {*value}});
      }
    }
    if (!family.metric.empty()) families.push_back(std::move(family));
  }
  return families;
}

}  // namespace fairsweep
