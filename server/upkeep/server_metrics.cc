#include "server/upkeep/server_metrics.h"

#include <utility>

namespace fairsweep {

ServerMetrics::ServerMetrics() : registry_(std::make_shared<prometheus::Registry>()) {
  auto& endings = prometheus::BuildCounter()
                      .Name("fairsweep_server_attempts_total")
                      .Help("Attempts that this server ended, by outcome.")
                      .Register(*registry_);
  for (const auto& [state, outcome] :
       {std::pair{v1::ATTEMPT_STATE_SUCCEEDED, "succeeded"},
        std::pair{v1::ATTEMPT_STATE_DIVERGED, "diverged"},
        std::pair{v1::ATTEMPT_STATE_FAILED, "failed"}, std::pair{v1::ATTEMPT_STATE_LOST, "lost"},
        std::pair{v1::ATTEMPT_STATE_RELEASED, "released"}}) {
    endings_[state] = &endings.Add({{"outcome", outcome}});
  }
  auto& runs = prometheus::BuildGauge()
                   .Name("fairsweep_server_runs")
                   .Help("Outstanding runs in the database, by state.")
                   .Register(*registry_);
  queued_ = &runs.Add({{"state", "queued"}});
  running_ = &runs.Add({{"state", "running"}});
  online_workers_ = &prometheus::BuildGauge()
                         .Name("fairsweep_server_online_workers")
                         .Help("Workers heard from within their lease.")
                         .Register(*registry_)
                         .Add({});
}

void ServerMetrics::CountEndings(v1::AttemptState state, int count) {
  endings_.at(state)->Increment(count);
}

void ServerMetrics::SetFleet(const store::QueueDepth& depth, int online_workers) {
  queued_->Set(static_cast<double>(depth.queued));
  running_->Set(static_cast<double>(depth.running));
  online_workers_->Set(online_workers);
}

}  // namespace fairsweep
