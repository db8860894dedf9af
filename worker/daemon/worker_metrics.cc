#include "worker/daemon/worker_metrics.h"

#include <utility>

namespace fairsweep {
namespace {

prometheus::Gauge& AddGauge(prometheus::Registry& registry, const char* name, const char* help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
}

}  // namespace

WorkerMetrics::WorkerMetrics(size_t slot_count)
    : busy_slots_(&AddGauge(*registry_, "fairsweep_worker_busy_slots",
                            "Slots that are carrying out an attempt.")) {
  AddGauge(*registry_, "fairsweep_worker_slots", "Slots that this worker offers.")
      .Set(static_cast<double>(slot_count));
  auto& attempts = prometheus::BuildCounter()
                       .Name("fairsweep_worker_attempts_total")
                       .Help("Attempts that have ended on this worker, by outcome.")
                       .Register(*registry_);
  for (const auto& [state, outcome] : {std::pair{v1::ATTEMPT_STATE_SUCCEEDED, "succeeded"},
                                       {v1::ATTEMPT_STATE_DIVERGED, "diverged"},
                                       {v1::ATTEMPT_STATE_FAILED, "failed"},
                                       {v1::ATTEMPT_STATE_CANCELLED, "cancelled"}}) {
    attempts_[state] = &attempts.Add({{"outcome", outcome}});
  }
  attempts_[v1::ATTEMPT_STATE_RELEASED] = attempts_.at(v1::ATTEMPT_STATE_CANCELLED);
}

void WorkerMetrics::AttemptStarted() { busy_slots_->Increment(); }

void WorkerMetrics::AttemptEnded(v1::AttemptState state) {
  attempts_.at(state)->Increment();
  busy_slots_->Decrement();
}

}  // namespace fairsweep
