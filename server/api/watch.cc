#include <google/protobuf/util/message_differencer.h>

#include <string>

#include "common/process/wait.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "server/api/sweep_calls.h"
#include "server/store/database.h"
#include "server/store/measurements.h"
#include "server/store/reports.h"
#include "server/store/runs.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"
#include "server/store/workers.h"

namespace fairsweep::api {
namespace {

constexpr int kMaxRunsShown = 64;

// For each of the first running runs, its most telling curve that has two points, or else one.
void AddSmallCurves(store::Transaction& tx, v1::WatchSweepResponse& look) {
  constexpr int kMostCurves = 16;
  constexpr int kMostMetricsTried = 3;
  constexpr int kPoints = 24;
  for (const v1::Run& run : look.running() | std::views::take(kMostCurves)) {
    std::vector<v1::MetricWindow> windows;
    for (const std::string& metric : MetricsToWatch({&run, 1}, look.sweep().metric())) {
      if (windows.size() == kMostMetricsTried) break;
      v1::MetricWindow& window = windows.emplace_back();
      window.set_run(run.id());
      window.set_attempt(run.attempt());
      window.set_metric(metric);
    }
    v1::Sample& curve = *look.add_curves();
    for (v1::Sample& sample : store::SamplePoints(tx, windows, kPoints)) {
      if (curve.steps_size() < std::min(sample.steps_size(), 2)) curve = std::move(sample);
    }
  }
}

absl::StatusOr<v1::WatchSweepResponse> Look(store::Transaction& tx, const std::string& reference) {
  ASSIGN_OR_RETURN(const int64_t id, store::FindSweep(tx, reference));
  v1::WatchSweepResponse look;
  v1::Standing standing = store::LoadStanding(tx, id);
  *look.mutable_sweep() = standing.sweep();
  if (standing.has_headlines()) {
    *look.mutable_headlines() = std::move(*standing.mutable_headlines());
  }
  look.set_verdict_count(standing.verdict_count());
  const v1::RunCounts& runs = look.sweep().run_counts();
  const Forecast forecast = MakeForecast(store::LoadWork(tx, id), runs.running(), runs.queued());
  look.set_progress(forecast.progress);
  if (forecast.time_left) {
    *look.mutable_time_left() = ToProto(absl::Ceil(*forecast.time_left, absl::Seconds(1)));
  }
  for (v1::Run& run : store::LoadRuns(tx, id, store::RunningKeys(tx, id, kMaxRunsShown))) {
    look.mutable_running()->Add(std::move(run));
  }
  for (v1::Run& run : store::LoadRuns(tx, id, store::LastEndedKeys(tx, id, kMaxRunsShown))) {
    look.mutable_ended()->Add(std::move(run));
  }
  AddSmallCurves(tx, look);
  look.set_online_worker_count(store::CountAbleWorkers(tx, id));
  for (std::string& trouble : store::TroublesOfWorkers(tx)) look.add_troubles(std::move(trouble));
  if (look.online_worker_count() == 0 && Outstanding(look.sweep().run_counts()) > 0) {
    for (std::string& lack : store::WorkersWithoutTrainer(tx)) look.add_troubles(std::move(lack));
  }
  return look;
}

}  // namespace

absl::Status WatchSweep(store::Database& database, const v1::WatchSweepRequest& request,
                        absl::FunctionRef<void(const v1::WatchSweepResponse&)> send,
                        absl::FunctionRef<bool()> is_abandoned, const std::stop_token& stop) {
  std::string reference = request.sweep();
  v1::WatchSweepResponse last;
  while (!is_abandoned()) {
    const store::Stopwatch stopwatch;
    ASSIGN_OR_RETURN(v1::WatchSweepResponse look,
                     database.Read([&](store::Transaction& tx) { return Look(tx, reference); }));
    const absl::Duration rest = stopwatch.Rest(absl::Milliseconds(250), absl::Seconds(30));
    if (database.IsFull()) look.add_troubles("the database's disk is full");
    reference = look.sweep().id();  // The name may pass to a newer sweep.
    if (!google::protobuf::util::MessageDifferencer::Equals(look, last)) send(look);
    const v1::SweepState state = look.sweep().state();
    if (state != v1::SWEEP_STATE_ACTIVE && state != v1::SWEEP_STATE_PAUSED) return absl::OkStatus();
    last = std::move(look);
    if (!SleepFor(rest, stop)) {
      return absl::UnavailableError("the server is shutting down");
    }
  }
  return absl::CancelledError();
}

}  // namespace fairsweep::api
